#include "replay/lean/size.hpp"

#include <algorithm>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "replay/lean/cells.hpp"

namespace adduce::lean {
namespace {

/// Follows lean/Adduce/Check/Fast.lean, to tell how much of a query it leaves to the Spec.
class Shortcuts {
 public:
  explicit Shortcuts(const View& view) : view_(view) {}

  /// How many rows and distinct values Lean takes one by one.
  std::size_t singles(const Expr& query) {
    if (selects(query) || is_grouping(query)) return probed_ + rows_of(query);
    if (is_summary(query)) return probed_;
    return singles(query->input());
  }

 private:
  std::size_t rows_of(const Expr& pipeline) const {
    const auto counted = evaluate_plainly(make(Op::count, {pipeline}), view_);
    return counted ? *counted->value.quantity()->amount.to_integer() : view_.rows().size();
  }

  /// A count of the column's distinct cells that are off its scale, or of them all.
  static std::size_t distinct(const Column& column, bool scale_is_free) {
    return std::ranges::count_if(column.entries, [&](const Entry& entry) {
      return !scale_is_free || !is_on_scale(entry.value);
    });
  }

  bool probes(const Expr& expr) {
    const auto names = columns_named(expr);
    bool is_local = names.size() == 1;
    walk(expr, [&](const Expr& part) {
      is_local &= part->op < Op::position && part->op != Op::let && part->op != Op::variable;
    });
    if (!is_local) return false;
    const Column& column = *view_.find(*names.begin());
    const bool is_range =
        (is_comparison(expr->op) || expr->op == Op::between || expr->op == Op::is_missing) &&
        expr->input()->op == Op::column && expr->size == expr->operands.size() + 1;
    const std::size_t cost = distinct(column, is_range);
    const bool is_sure = std::ranges::none_of(
        column.entries, [](const Entry& entry) { return entry.value.unknown() != nullptr; });
    if (is_sure) probed_ = std::max(probed_, cost);
    return is_sure;
  }

  bool decides(const Expr& condition) {
    if (condition->op < Op::either || condition->op > Op::negation) return probes(condition);
    return std::ranges::all_of(condition->operands, [&](const Expr& e) { return decides(e); });
  }

  bool selects(const Expr& expr) {
    if (expr->op == Op::rows || expr->op == Op::members) return true;
    return expr->op == Op::where && selects(expr->input()) && decides(expr->operands[1]);
  }

  bool is_summary(const Expr& expr) {
    const bool is_simple = expr->op == Op::count || (expr->op >= Op::sum && expr->op <= Op::max);
    if (!is_simple || !selects(expr->input())) return false;
    return std::ranges::all_of(expr->arguments(), [&](const Expr& argument) {
      return argument->op == Op::column &&
             std::ranges::all_of(view_.find(argument->name)->entries, [](const Entry& entry) {
               return entry.value.is_missing() || is_on_scale(entry.value);
             });
    });
  }

  bool is_grouping(const Expr& expr) {
    if (expr->op != Op::group || expr->count == 0 || !selects(expr->input())) return false;
    return std::ranges::all_of(expr->arguments().first(expr->count),
                               [&](const Expr& key) { return probes(key); }) &&
           std::ranges::all_of(expr->arguments().subspan(expr->count),
                               [&](const Expr& summary) { return is_summary(summary); });
  }

  const View& view_;
  std::size_t probed_ = 0;
};

}  // namespace

std::optional<std::string> excess(const Derivation& derivation) {
  const std::size_t rows = derivation.table.row_count();
  if (rows > limits::lean_rows)
    return fmt::format("the table has more than {}", counted(limits::lean_rows, "row"));
  if (rows <= limits::lean_single_rows) return std::nullopt;
  for (const Step& step : derivation.steps) {
    if (step.rule != Rule::attest) continue;
    const View view = derivation.view(step.reading);
    if (Shortcuts(view).singles(step.expr) > limits::lean_single_rows) {
      return fmt::format("a query takes more than {} or distinct values one by one",
                         counted(limits::lean_single_rows, "row"));
    }
  }
  return std::nullopt;
}

}  // namespace adduce::lean
