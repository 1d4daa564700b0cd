// Tables and checked goals from text, for tests above the table module.
#pragma once

#include <string>
#include <string_view>

#include "lang/check.hpp"
#include "table/table.hpp"

namespace adduce::testing {

/// Under its inferred profile.
Table table_of(std::string csv);
/// The output of `random_csv`, with the types that it is meant to have and every lift.
Table generated_table(std::string csv, const std::string& unit_of_price = "");

Checked goal_for(const Table& table, std::string_view text);

}  // namespace adduce::testing
