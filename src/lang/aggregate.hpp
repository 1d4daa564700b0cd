// From many values to one.
#pragma once

#include <vector>

#include "lang/operators.hpp"
#include "lang/value.hpp"

namespace adduce {

/// `op` is an aggregate other than count, get or correlation; no value is missing. Gives the
/// missing value when there are too few to define it.
Value aggregate(Op op, const std::vector<Value>& values);

/// Pearson's coefficient of two columns of equal length; missing when either does not vary.
Value correlation(const std::vector<Value>& xs, const std::vector<Value>& ys);

}  // namespace adduce
