#include "table/engine/coded.hpp"

#include <algorithm>

#include "lang/scalar.hpp"

namespace adduce {

bool is_row_local(const Expr& expr) {
  return !is_stage(expr->op) && !is_window(expr->op) &&
         std::ranges::all_of(expr->operands, is_row_local);
}

Coded::Coded(Expr expr, const View& view) : expr_(std::move(expr)) {
  for (const std::string& name : columns_named(expr_)) {
    columns_.push_back(view.find(name));
    scratch_.columns.push_back(name);
  }
  scratch_.rows.push_back({.cells = std::vector<Value>(columns_.size())});
  by_code_.resize(sole_column() ? sole_column()->entries.size() : 1);
}

const RowValue& Coded::at(Origin row) {
  std::optional<RowValue>& known = by_code_[sole_column() ? sole_column()->codes[row] : 0];
  if (known && columns_.size() <= 1) return *known;
  if (expr_->op == Op::column) {
    known = RowValue{(*sole_column())[row].value};
  } else {
    for (std::size_t i = 0; i < columns_.size(); ++i)
      scratch_.rows[0].cells[i] = (*columns_[i])[row].value;
    auto result = evaluate_on_row(expr_, scratch_);
    if (!result) throw NeedsPlainEvaluator();
    known = std::move(*result);
  }
  if (known->value.unknown() || known->value.list()) throw NeedsPlainEvaluator();
  return *known;
}

Condition::Condition(const Expr& expr, const View& view) : op_(expr->op) {
  if (op_ != Op::both && op_ != Op::either && op_ != Op::negation) {
    test_.emplace(expr, view);
    return;
  }
  for (const Expr& operand : expr->operands) parts_.emplace_back(operand, view);
}

bool Condition::holds(Origin row, bool& met_missing) {
  if (test_) {
    const RowValue& result = test_->at(row);
    met_missing |= result.met_missing;
    return is_true(result.value);
  }
  const bool first = parts_.front().holds(row, met_missing);
  if (op_ == Op::negation) return !first;
  return first == (op_ == Op::either) ? first : parts_.back().holds(row, met_missing);
}

}  // namespace adduce
