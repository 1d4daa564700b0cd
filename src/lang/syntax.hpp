// Between expressions and their text. `parse(print(e))` is identical to `e`.
#pragma once

#include <string>
#include <string_view>

#include "base/refusal.hpp"
#include "lang/expr.hpp"

namespace adduce {

Result<Expr> parse(std::string_view source);

/// The canonical text. It does not parse back only where the planner has put in a value that
/// nobody can type, such as a list or an enclosure.
std::string print(const Expr& expr);

}  // namespace adduce
