// A number of the question, in the terms of a column.
#pragma once

#include <vector>

#include "reading/phrase.hpp"

namespace adduce::reading {

/// Every test of `measure` that `bound` may stand for. "Over 2 million" is over 2 where the column
/// is in millions; there is none where the two do not fit, as with a percentage of a head count.
std::vector<Test> tests_for(const Phrase& bound, const Measure& measure);

/// `value` is what the test's measure comes to.
Expr condition_of(const Test& test, const Expr& value);

/// The comparison that holds of b and a where `op` holds of a and b.
Op mirrored(Op op);

}  // namespace adduce::reading
