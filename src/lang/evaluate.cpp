// Expressions, and the loop that works out every open choice.
#include <algorithm>
#include <array>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "lang/aggregate.hpp"
#include "lang/display.hpp"
#include "lang/evaluator.hpp"
#include "lang/extract.hpp"
#include "lang/row_unit.hpp"
#include "lang/scalar.hpp"

namespace adduce {
namespace {

/// The one value that a list stands for.
Value narrowed(const List& list, const Node& node) {
  if (list.items.empty()) {
    refuse({.cause = Cause::no_rows,
            .message = "no row gives the value that is needed",
            .place = node.place});
  }
  const Value& first = list.items.front();
  // Two unknowns with the same bounds need not be equal.
  const auto agrees = [&](const Value& item) {
    return same(item, first) && units_agree(item, first) && !item.unknown();
  };
  if (list.items.size() == 1 || std::ranges::all_of(list.items, agrees)) return first;
  Refusal refusal{list.tie ? Cause::tie : Cause::several_rows,
                  fmt::format("one value is needed, but {} {} give different ones",
                              list.items.size(), list.tie ? "tied rows" : "rows"),
                  "Narrow the condition, or ask for their sum or mean.", node.place};
  for (const Value& item : list.items) {
    if (refusal.outcomes.size() < 8 && !std::ranges::contains(refusal.outcomes, display(item))) {
      refusal.outcomes.push_back(display(item));
    }
  }
  refuse(std::move(refusal));
}

/// A row counts as used if any way of making the open choices uses it.
void merge_accounts(Evaluation& into, const Evaluation& other) {
  for (std::size_t i = 0; i < into.fates.size(); ++i)
    into.fates[i] = std::min(into.fates[i], other.fates[i]);
  std::vector<Origin> both;
  std::ranges::set_union(into.cited, other.cited, std::back_inserter(both));
  into.cited = std::move(both);
}

}  // namespace

std::size_t Choices::choose(std::size_t count, const std::function<Refusal()>& doubt) {
  if (count == 1) return 0;
  if (next_ == made_.size()) made_.push_back({0, count, doubt()});
  return made_[next_++].taken;
}

bool Choices::advance() {
  next_ = 0;
  while (!made_.empty() && ++made_.back().taken == made_.back().count) made_.pop_back();
  if (!made_.empty()) last_changed_ = *made_.back().doubt;
  return !made_.empty();
}

Evaluator::Evaluator(const Input& input, Choices& choices, std::size_t& steps_left)
    : input_(input), choices_(choices), steps_left_(steps_left), fates_(input.fates) {}

Evaluation Evaluator::finish(Value value) && {
  std::ranges::sort(cited_);
  cited_.erase(std::ranges::unique(cited_).begin(), cited_.end());
  return {std::move(value), std::move(fates_), std::move(cited_)};
}

void Evaluator::spend(std::size_t steps) {
  if (steps > steps_left_) {
    refuse(Cause::limit_exceeded,
           fmt::format("the goal needs more than {} extra steps", limits::extra_steps),
           "A pipeline that uses a value from the current row runs once for every row.");
  }
  steps_left_ -= steps;
}

Evaluator::Deeper::Deeper(std::size_t& depth) : depth_(depth) {
  // Twice the limit, since a variable and its value are two levels here and one when written out.
  if (depth_ > 2 * limits::goal_depth) {
    refuse(Cause::limit_exceeded,
           fmt::format(
               "with its variables written out, the goal is nested past the limit of {} levels",
               limits::goal_depth));
  }
  ++depth_;
}

const Evaluator::Binding& Evaluator::binding_of(const Node& variable, const Scope& scope) {
  const Binding* binding = scope.variables;
  while (binding->let.name != variable.name) binding = binding->scope.variables;
  return *binding;
}

Value Evaluator::value(const Node& node, const Scope& scope) {
  spend(1);
  const Deeper deeper(depth_);
  if (is_aggregate(node.op)) return summary(node, scope);
  if (is_stage(node.op) || node.op == Op::rows) {
    Rows table = rows(node, scope, std::nullopt);
    cite(table);
    Relation relation{.columns = std::move(table.columns), .tie = table.tie};
    for (Row& row : table.rows) relation.rows.push_back(std::move(row.cells));
    return Value::of_relation(std::move(relation));
  }
  switch (node.op) {
    case Op::literal:
      return node.value;
    case Op::column: {
      const auto& columns = scope.table->columns;
      return scope.table->rows[scope.index].cells.at(std::ranges::find(columns, node.name) -
                                                     columns.begin());
    }
    case Op::variable: {
      const Binding& binding = binding_of(node, scope);
      return value(*binding.let.operands[0], binding.scope);
    }
    case Op::let: {
      const Binding binding{node, scope};
      Scope inner = scope;
      inner.variables = &binding;
      return value(*node.operands[1], inner);
    }
    case Op::record: {
      Relation record{.columns = node.labels, .rows = {{}}, .is_record = true};
      for (const Expr& part : node.operands) record.rows[0].push_back(value(*part, scope));
      return Value::of_relation(std::move(record));
    }
    default:
      return is_window(node.op) ? window(node, scope) : operation(node, scope);
  }
}

Value Evaluator::scalar(const Node& node, const Scope& scope) {
  Value result = value(node, scope);
  return result.list() ? narrowed(*result.list(), node) : result;
}

Value Evaluator::compared(Op op, const Value& a, const Value& b) {
  met_missing_ |= a.is_missing() || b.is_missing();
  if (!units_agree(a, b)) require_one_unit(std::array{a, b});
  return compare(op, a, b);
}

bool Evaluator::decided(const Value& condition) {
  if (!condition.unknown()) return is_true(condition);
  return choices_.choose(2, [&] {
    return attempt([&] { refuse_unknown(*condition.unknown()); }).error();
  }) == 1;
}

Value Evaluator::operation(const Node& node, const Scope& scope) {
  const auto operand = [&](std::size_t i) { return scalar(*node.operands[i], scope); };
  switch (node.op) {
    case Op::choose:
      return operand(decided(operand(0)) ? 1 : 2);
    case Op::in:
      return membership(node, scope);
    case Op::both: {
      const Value left = operand(0);
      return is_false(left) ? Value::of_boolean(false) : conjunction(left, operand(1));
    }
    case Op::either: {
      const Value left = operand(0);
      return is_true(left) ? left : disjunction(left, operand(1));
    }
    default:
      break;
  }
  std::vector<Value> arguments;
  arguments.reserve(node.operands.size());
  for (const Expr& argument : node.operands) arguments.push_back(scalar(*argument, scope));
  auto result = attempt([&] {
    if (node.op == Op::coalesce) return function(node, arguments);
    UnitRef unit = unit_of_result(node.op, arguments);
    return function(node, arguments).in_unit(std::move(unit));
  });
  if (!result && !is_abstention(result.error().cause)) {
    if (scope.table) result.error().message += " at " + where_is(scope.table->rows[scope.index]);
    result.error().place = node.place;
  }
  return must(std::move(result));
}

Value Evaluator::membership(const Node& node, const Scope& scope) {
  const Value wanted = scalar(*node.operands[0], scope);
  Value found = Value::of_boolean(false);
  const auto try_item = [&](const Value& item) {
    found = disjunction(found, compared(Op::equal, wanted, item));
  };
  for (const Expr& operand : std::span(node.operands).subspan(1)) {
    const Value items = value(*operand, scope);
    if (!items.list()) try_item(items);
    for (std::size_t i = 0; items.list() && i < items.list()->items.size() && !is_true(found);
         ++i) {
      spend(1);
      try_item(items.list()->items[i]);
    }
  }
  return found;
}

Value Evaluator::function(const Node& node, const std::vector<Value>& arguments) {
  const Value& a = arguments.front();
  const Value& b = arguments.back();
  const auto option = [&](int otherwise) {
    return arguments.size() == 2 ? static_cast<int>(*b.quantity()->amount.to_integer()) : otherwise;
  };
  const auto across = [&](Op op) {
    std::vector<Value> filled = arguments;
    met_missing_ |= std::erase_if(filled, [](const Value& cell) { return cell.is_missing(); }) > 0;
    return aggregate(op, filled);
  };
  if (is_comparison(node.op) || is_text_search(node.op)) return compared(node.op, a, b);
  switch (node.op) {
    case Op::negation:
      return negation(a);
    case Op::between:
      return conjunction(compared(Op::at_least, a, arguments[1]), compared(Op::at_most, a, b));
    case Op::is_missing:
      return Value::of_boolean(is_absent(a));
    case Op::add:
      return add(a, b);
    case Op::subtract:
      return subtract(a, b);
    case Op::multiply:
      return multiply(a, b);
    case Op::divide:
      return divide(a, b);
    case Op::minus:
      return negate(a);
    case Op::abs:
      return absolute(a);
    case Op::round:
    case Op::floor:
    case Op::ceiling:
      return rounded(node.op, a, option(0));
    case Op::sqrt:
      return square_root(a);
    case Op::least:
      return across(Op::min);
    case Op::greatest:
      return across(Op::max);
    case Op::row_sum:
      return across(Op::sum);
    case Op::row_mean:
      return across(Op::mean);
    case Op::coalesce: {
      const auto filled = std::ranges::find_if_not(arguments, is_absent);
      return filled == arguments.end() ? b : *filled;
    }
    case Op::number:
      return number_in(a, option(1));
    case Op::seconds:
      return divide(a, Value::of_quantity(Kind::duration, 1));
    default:
      return calendar_part(node.op, a);
  }
}

Value Evaluator::window(const Node& node, const Scope& scope) {
  if (!scope.windows->contains(&node)) {
    std::vector<Value> results;
    if (node.op != Op::share) require_definite_order(node, *scope.table);
    const std::size_t count = scope.table->rows.size();
    const auto cells = node.op == Op::position
                           ? std::vector<Value>(count)
                           : on_each_row(*node.input(), *scope.table, scope).values;
    const UnitRef unit = node.op == Op::lag ? nullptr : require_one_unit(cells);
    Value total;
    for (std::size_t i = 0; i < count; ++i) {
      const Value before = i > 0 ? cells[i - 1] : Value();
      if (node.op == Op::position) {
        results.push_back(Value::of_number(static_cast<std::int64_t>(i) + 1));
      } else if (node.op == Op::lag || node.op == Op::change) {
        results.push_back(node.op == Op::lag ? before : subtract(cells[i], before));
      } else {
        if (!cells[i].is_missing()) total = total.is_missing() ? cells[i] : add(total, cells[i]);
        results.push_back(node.op == Op::share || cells[i].is_missing() ? cells[i] : total);
      }
    }
    if (node.op == Op::share) {
      for (Value& part : results)
        part = multiply(divide(part, total), Value::of_number(100)).in_unit(nullptr);
    } else if (unit) {
      for (Value& result : results) result = std::move(result).in_unit(unit);
    }
    scope.windows->emplace(&node, std::move(results));
  }
  return scope.windows->at(&node)[scope.index];
}

Result<Evaluation> evaluate(const Expr& expr, const Input& input) {
  Choices choices;
  std::size_t steps_left = limits::extra_steps + 4 * expr->size * input.rows.rows.size();
  const auto run = [&] {
    return attempt([&] {
      Evaluator evaluator(input, choices, steps_left);
      Value value = evaluator.value(*expr, {});
      return std::move(evaluator).finish(std::move(value));
    });
  };
  const auto shown = [](const Result<Evaluation>& outcome) {
    return outcome ? display(outcome->value) : "no answer";
  };

  Result<Evaluation> first = run();
  std::optional<Refusal> doubt;
  for (std::size_t tried = 1; choices.advance(); ++tried) {
    // A few more outcomes, once the choice is known to matter, show the asker what is at stake.
    if (doubt && (doubt->outcomes.size() >= 4 || tried >= 16)) break;
    if (tried == limits::alternatives) return std::unexpected(choices.last_changed());
    const Result<Evaluation> other = run();
    if (!other && other.error().cause == Cause::limit_exceeded)
      return std::unexpected(doubt.value_or(choices.last_changed()));
    if (first && other && same(first->value, other->value) &&
        units_agree(first->value, other->value)) {
      merge_accounts(*first, *other);
    } else if (first || other) {
      if (!doubt) {
        doubt = choices.last_changed();
        doubt->outcomes = {shown(first)};
      }
      if (!std::ranges::contains(doubt->outcomes, shown(other)))
        doubt->outcomes.push_back(shown(other));
    }
  }
  if (doubt) return std::unexpected(*doubt);
  return first;
}

Result<RowValue> evaluate_on_row(const Expr& expr, const Rows& one_row) {
  const Input none;
  Choices choices;
  std::size_t steps_left = limits::extra_steps;
  auto result = attempt([&] {
    Evaluator evaluator(none, choices, steps_left);
    Value value = evaluator.value(*expr, {.table = &one_row});
    return RowValue{std::move(value), evaluator.met_missing()};
  });
  if (choices.advance()) return std::unexpected(choices.last_changed());
  return result;
}

}  // namespace adduce
