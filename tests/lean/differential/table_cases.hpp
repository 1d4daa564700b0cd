// Cases that are a goal over a generated table.
#pragma once

#include "lang/check.hpp"
#include "lean/differential/harness.hpp"
#include "table/query/view.hpp"

namespace adduce::testing {

/// Its parts are `table`, `goal`, `missing`, `unit column` and `pick`, a number for other choices.
Case random_table_case(Random& random);

struct Opened {
  Table table;
  Checked goal;
  Missing missing = Missing::skip;
  std::size_t pick = 0;
};
Result<Opened> open_case(const Case& example);

/// With a row less, with a part of the goal replaced by one of its operands, or with no option.
std::vector<Case> simpler_table_cases(const Case& example);

}  // namespace adduce::testing
