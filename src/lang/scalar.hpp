// Arithmetic and comparison. A missing operand gives a missing result and meets no comparison;
// an unknown one gives bounds that hold whatever it is.
#pragma once

#include <optional>

#include "lang/operators.hpp"
#include "lang/value.hpp"

namespace adduce {

/// Inclusive; an absent end is unbounded.
struct Bounds {
  std::optional<Rational> low;
  std::optional<Rational> high;
};

/// Of a quantity or an unknown.
Bounds bounds_of(const Value& value);
/// A value within `bounds`, which is in doubt for the reason that `a` or `b` is.
Value bounded(Kind kind, Bounds bounds, const Value& a, const Value& b = {});

Value add(const Value& a, const Value& b);
Value subtract(const Value& a, const Value& b);
Value multiply(const Value& a, const Value& b);
Value divide(const Value& a, const Value& b);
Value negate(const Value& a);
Value absolute(const Value& a);
Value square_root(const Value& a);
/// `op` is round, floor or ceiling.
Value rounded(Op op, const Value& a, int places);
Value larger(const Value& a, const Value& b);
Value smaller(const Value& a, const Value& b);

/// True, false, or an unknown boolean. `op` is a comparison or a text search.
Value compare(Op op, const Value& a, const Value& b);
Value conjunction(const Value& a, const Value& b);
Value disjunction(const Value& a, const Value& b);
Value negation(const Value& a);
inline bool is_true(const Value& value) { return value.boolean() && *value.boolean(); }
inline bool is_false(const Value& value) { return !is_true(value) && !value.unknown(); }

/// Missing, or (where missing cells are unknowns) unknown for want of a cell.
inline bool is_absent(const Value& value) {
  return value.is_missing() || (value.unknown() && value.unknown()->from_missing_cell);
}

/// Abstains because the answer turns on `unknown`.
[[noreturn]] void refuse_unknown(const Unknown& unknown, std::vector<std::string> outcomes = {});

}  // namespace adduce
