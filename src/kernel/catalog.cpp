#include "kernel/catalog.hpp"

#include <array>
#include <utility>

namespace adduce {

std::string_view name(Operation operation) {
  static constexpr auto names = std::to_array<std::string_view>({"sum", "mean", "rank", "name"});
  return names[std::to_underlying(operation)];
}

std::optional<Operation> operation_named(std::string_view name) {
  for (const auto operation : {Operation::sum, Operation::mean, Operation::rank, Operation::name}) {
    if (adduce::name(operation) == name) return operation;
  }
  return std::nullopt;
}

}  // namespace adduce
