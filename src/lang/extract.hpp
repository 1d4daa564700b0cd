// Numbers and parts of dates, taken out of a cell. Text that holds none, or several, gives an
// unknown: never a guess.
#pragma once

#include <cstddef>

#include "lang/operators.hpp"
#include "lang/value.hpp"

namespace adduce {

/// The `nth` number in a text, from 1: 43 and 1 in "43 (1)".
Value number_in(const Value& value, std::size_t nth);

/// `op` is one of the calendar functions, from `date` to `year_month`.
Value calendar_part(Op op, const Value& from);

}  // namespace adduce
