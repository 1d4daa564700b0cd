// How far a conclusion can be relied on. It is as strong as its weakest premise.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace adduce {

enum class Grade : std::uint8_t {
  speculative,  ///< A model's unchecked answer.
  plausible,    ///< Rests on someone's say-so.
  supported,    ///< Rests on an interpretation that passed its check.
  verified,     ///< Computed by the rules from attested data.
};

std::string_view name(Grade grade);
std::optional<Grade> grade_named(std::string_view name);

}  // namespace adduce
