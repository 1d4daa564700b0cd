// What is found of a record that may not be data.
#pragma once

#include <cstdint>
#include <map>
#include <string_view>

namespace adduce {

enum class Standing : std::uint8_t { doubtful, aside };

struct Finding {
  Standing standing = Standing::aside;
  std::string_view reason;  ///< A fixed phrase: what it is, or if doubtful, why it may not be data.
};

constexpr Finding aside(std::string_view reason) { return {Standing::aside, reason}; }
constexpr Finding doubtful(std::string_view reason) { return {Standing::doubtful, reason}; }

/// By record. One that is absent is data.
using Findings = std::map<std::uint32_t, Finding>;

}  // namespace adduce
