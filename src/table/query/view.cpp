#include "table/query/view.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace adduce {

View::View(const Table& table, const Expr& query, const Alternative& alternative, Missing missing)
    : table_(table), rows_(table.rows(alternative)) {
  for (const std::size_t index : columns_read(query, table.schema())) {
    const Field& field = table.schema()[index];
    names_.push_back(field.name);
    columns_.push_back(&table.column(index, alternative));
    if (missing == Missing::skip) continue;

    Column& copy = *strict_copies_.emplace_back(std::make_unique<Column>(*columns_.back()));
    for (const Origin row : rows_) {
      Value& cell = copy.entries[copy.codes[row]].value;
      if (!cell.is_missing()) continue;
      cell = Value::of_unknown({.kind = field.type.kind,
                                .source = fmt::format("column {}, first at line {}",
                                                      in_quotes(field.name), table.line_of(row)),
                                .from_missing_cell = true});
    }
    columns_.back() = &copy;
  }
}

const Column* View::find(std::string_view name) const {
  const auto found = std::ranges::find(names_, name);
  return found == names_.end() ? nullptr : columns_[found - names_.begin()];
}

Input View::input(const std::vector<Origin>& rows) const {
  Input input{.rows = {.columns = names_},
              .fates = std::vector(table_.row_count(), Fate::used),
              .cite = [this](Origin row) { return fmt::format("line {}", table_.line_of(row)); }};
  input.rows.rows.reserve(rows.size());
  for (const Origin origin : rows) {
    Row& row = input.rows.rows.emplace_back(Row{.origins = {origin}, .place = origin});
    row.cells.reserve(columns_.size());
    for (const Column* column : columns_) row.cells.push_back((*column)[origin].value);
  }
  return input;
}

Result<Evaluation> evaluate_plainly(const Expr& query, const View& view) {
  return evaluate(query, view.input(view.rows()));
}

}  // namespace adduce
