// Amounts whose unit changes from row to row, as under a column of currencies. Adduce converts
// nothing, so amounts in different units are never added, compared or ranked.
#pragma once

#include <span>

#include "lang/operators.hpp"
#include "lang/value.hpp"

namespace adduce {

struct RowUnit {
  std::string column;  ///< That gives it: "currency".
  std::string name;    ///< "EUR"; empty for a row that gives none.
};

/// A number without a unit, such as a literal, goes with any.
bool units_agree(const Value& a, const Value& b);

/// The one unit of `values`, if any has one. Abstains if they have several.
UnitRef require_one_unit(std::span<const Value> values);

/// The unit of what an operator or a function makes of `arguments`. Abstains where they must have
/// one unit and do not.
UnitRef unit_of_result(Op op, std::span<const Value> arguments);

}  // namespace adduce
