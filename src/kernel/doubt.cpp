#include "kernel/doubt.hpp"

#include "base/limits.hpp"

namespace adduce {

Result<std::vector<Alternative>> alternatives(const std::vector<Doubt>& doubts) {
  std::vector<Alternative> all(1);
  for (const Doubt& doubt : doubts) {
    if (all.size() * doubt.options.size() > limits::alternatives) {
      return std::unexpected(
          Refusal{Cause::undecided,
                  fmt::format("the source leaves {} things open, with more than {} combinations",
                              doubts.size(), limits::alternatives)});
    }
    std::vector<Alternative> extended;
    for (const Alternative& partial : all) {
      for (const std::string& option : doubt.options)
        extended.emplace_back(partial)[doubt.id] = option;
    }
    all = std::move(extended);
  }
  return all;
}

}  // namespace adduce
