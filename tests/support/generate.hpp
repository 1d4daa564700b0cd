// Random tables, and random well-typed goals over them that reach the whole language.
#pragma once

#include <string>

#include "lang/type.hpp"
#include "support/random.hpp"

namespace adduce::testing {

/// The columns of every generated table.
const Schema& generated_schema();

/// A few rows with ties and case variants. Some tables also have missing, unreadable, bounded and
/// interpreted cells, huge numbers, an open date order or a doubtful last row.
std::string random_csv(Random& random);

/// With parentheses everywhere, so that it parses to a tree of any shape.
std::string random_goal(Random& random);

}  // namespace adduce::testing
