// The part of a table that one query reads, under one way of settling its doubts.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "lang/evaluate.hpp"
#include "table/table.hpp"

namespace adduce {

enum class Missing : std::uint8_t {
  skip,    ///< Aggregates pass over a missing cell, and it meets no comparison.
  strict,  ///< It is an unknown.
};

class View {
 public:
  View(const Table& table, const Expr& query, const Alternative& alternative, Missing missing);

  const Table& table() const { return table_; }
  const std::vector<Origin>& rows() const { return rows_; }
  const std::vector<std::string>& names() const { return names_; }
  /// Null for a name that is not one of `names()`.
  const Column* find(std::string_view name) const;

  /// These of its rows as the plain evaluator takes them, with no row yet filtered out.
  Input input(const std::vector<Origin>& rows) const;

 private:
  const Table& table_;
  std::vector<Origin> rows_;
  std::vector<std::string> names_;
  std::vector<const Column*> columns_;
  std::vector<std::unique_ptr<Column>> copies_;  ///< Those that differ from the table's.
};

/// A way of evaluating a query over a view: plainly, or by the engine.
using Method = Result<Evaluation> (*)(const Expr& query, const View& view);
Result<Evaluation> evaluate_plainly(const Expr& query, const View& view);

}  // namespace adduce
