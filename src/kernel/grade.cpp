#include "kernel/grade.hpp"

#include <array>
#include <utility>

namespace adduce {

std::string_view name(Grade grade) {
  static constexpr auto names =
      std::to_array<std::string_view>({"speculative", "plausible", "supported", "verified"});
  return names[std::to_underlying(grade)];
}

std::optional<Grade> grade_named(std::string_view name) {
  for (const auto grade :
       {Grade::speculative, Grade::plausible, Grade::supported, Grade::verified}) {
    if (adduce::name(grade) == name) return grade;
  }
  return std::nullopt;
}

}  // namespace adduce
