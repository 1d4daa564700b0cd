// Opens tables from text, and shows what was read in a form that a test can compare.
#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "base/calendar.hpp"
#include "base/text.hpp"
#include "table/profile/infer.hpp"
#include "table/table.hpp"

namespace adduce::read_support {

inline std::shared_ptr<const SourceFile> source(std::string bytes) {
  return must(decode_source("t.csv", std::move(bytes)));
}

inline Table table_of(std::string bytes, const Hints& hints = {}) {
  const auto file = source(std::move(bytes));
  return must(Table::open(file, must(infer_profile(*file, hints))));
}

/// "cause: message", or "accepted".
template <class T>
std::string outcome(const Result<T>& result) {
  if (result) return "accepted";
  return fmt::format("{}: {}", name(result.error().cause), result.error().message);
}

inline std::string refusal_of(const std::string& bytes, const Hints& hints = {}) {
  return outcome(attempt([&] { return table_of(bytes, hints); }));
}

inline std::string shown(Kind kind, const Rational& amount) {
  if (kind == Kind::date) return format_date(amount.to_integer().value_or(0));
  if (kind == Kind::timestamp) return format_timestamp(amount);
  return kind == Kind::time ? format_time(amount) : amount.decimal();
}

/// "_" is missing, "?" unknown, "?1..5" bounded, and "~17" interpreted.
inline std::string shown(const Entry& entry) {
  if (entry.value.is_missing()) return "_";
  if (const Text* text = entry.value.text()) return text->spelling;
  if (const Unknown* unknown = entry.value.unknown()) {
    if (!unknown->low && !unknown->high) return "?";
    return fmt::format("?{}..{}", unknown->low ? shown(unknown->kind, *unknown->low) : "",
                       unknown->high ? shown(unknown->kind, *unknown->high) : "");
  }
  const Quantity& quantity = *entry.value.quantity();
  return (entry.interpreted ? "~" : "") + shown(quantity.kind, quantity.amount);
}

inline std::string values(const Table& table, std::size_t index, const Alternative& choice = {}) {
  std::vector<std::string> cells;
  for (const auto row : table.rows(choice))
    cells.push_back(shown(table.column(index, choice)[row]));
  return join(cells, "|");
}

inline std::string names(const Table& table) {
  std::vector<std::string> all;
  for (const Field& field : table.schema()) all.push_back(field.name);
  return join(all, "|");
}

/// "aside:4 row:9 decimal:cost", or "" for a table that is all plain data.
inline std::string findings(const Table& table) {
  std::vector<std::string> all;
  for (const SetAside& row : table.set_aside()) all.push_back(fmt::format("aside:{}", row.line));
  std::vector<std::size_t> columns;
  for (const ColumnProfile& column : table.profile().columns) columns.push_back(column.position);
  for (const Doubt& doubt : table.doubts(columns)) all.push_back(doubt.id);
  return join(all, " ");
}

inline std::string findings(std::string bytes) { return findings(table_of(std::move(bytes))); }

/// A table whose column 1 has this header and these cells, which bars separate.
inline Table column_of(std::string_view header, std::string_view cells, char delimiter = ',') {
  std::string text = fmt::format("item{}\"{}\"\n", delimiter, header);
  for (const std::string_view cell : split(cells, '|')) {
    text += fmt::format("item {}{}\"{}\"\n", text.size(), delimiter, cell);
  }
  return table_of(text);
}

}  // namespace adduce::read_support
