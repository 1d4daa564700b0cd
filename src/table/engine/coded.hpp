// An expression over a row, remembered for each distinct cell when it reads one column.
#pragma once

#include <optional>
#include <vector>

#include "table/query/view.hpp"

namespace adduce {

/// Thrown on meeting an unknown or a refusal, which are the plain evaluator's to deal with.
struct NeedsPlainEvaluator : std::exception {};

/// Whether `expr` depends on nothing but the cells of the current row.
bool is_row_local(const Expr& expr);

class Coded {
 public:
  Coded(Expr expr, const View& view);

  /// Valid until the next call.
  const RowValue& at(Origin row);
  /// The one column that it reads, if there is just one: equal codes there give equal values.
  const Column* sole_column() const { return columns_.size() == 1 ? columns_.front() : nullptr; }

 private:
  Expr expr_;
  std::vector<const Column*> columns_;
  Rows scratch_;
  std::vector<std::optional<RowValue>> by_code_;
};

/// A condition, split at `and`, `or` and `not` so that each test has a memory of its own.
class Condition {
 public:
  Condition(const Expr& expr, const View& view);
  bool holds(Origin row, bool& met_missing);

 private:
  Op op_;
  std::vector<Condition> parts_;
  std::optional<Coded> test_;
};

}  // namespace adduce
