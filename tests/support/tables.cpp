#include "support/tables.hpp"

#include "lang/syntax.hpp"
#include "support/generate.hpp"
#include "table/profile/infer.hpp"

namespace adduce::testing {

Table table_of(std::string csv) {
  const auto file = must(decode_source("table.csv", std::move(csv)));
  return must(Table::open(file, must(infer_profile(*file))));
}

Table generated_table(std::string csv, const std::string& unit_of_price) {
  const auto file = must(decode_source("table.csv", std::move(csv)));
  Profile profile;
  for (const auto& [header, type] : generated_schema()) {
    using enum Operation;
    profile.columns.push_back({.position = profile.columns.size(),
                               .header = header,
                               .name = header,
                               .kind = type.kind,
                               .role = is_textual(type.kind) ? Role::label : Role::measure,
                               .lifts = {sum, mean, rank, name},
                               .unit_column = header == "price" ? unit_of_price : ""});
  }
  return must(Table::open(file, std::move(profile)));
}

Checked goal_for(const Table& table, std::string_view text) {
  return must(check(must(parse(text)), table.schema()));
}

}  // namespace adduce::testing
