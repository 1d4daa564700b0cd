// The types that operators and functions take and give.
#pragma once

#include <optional>
#include <span>

#include "lang/operators.hpp"
#include "lang/type.hpp"

namespace adduce {

/// Whether values of the two types can be compared, or stand in one column.
bool alike(const Type& a, const Type& b);

/// The type of an operator, function or aggregate over scalars of these types, if it applies.
std::optional<Type> result_type(Op op, std::span<const Type> arguments);

}  // namespace adduce
