#include "table/engine/engine.hpp"

#include <algorithm>
#include <map>

#include "lang/row_unit.hpp"
#include "table/engine/coded.hpp"

namespace adduce {
namespace {

/// An aggregate that can be kept as a running value.
bool is_running(const Node& node) {
  const bool simple = node.op == Op::count || (node.op >= Op::sum && node.op <= Op::max);
  return simple && std::ranges::all_of(node.arguments(), is_row_local);
}

bool is_running_group(const Node& node) {
  const auto is_running_field = [](const Expr& field) {
    return is_stage(field->op) && field->input()->op == Op::members && is_running(*field);
  };
  // These can mix codes with text, and then how two keys compare depends on all the others.
  const auto is_plain_key = [](const Expr& key) {
    return is_row_local(key) && !uses(key, Op::choose) && !uses(key, Op::coalesce);
  };
  return node.op == Op::group && node.count > 0 &&
         std::ranges::all_of(node.arguments().first(node.count), is_plain_key) &&
         std::ranges::all_of(node.arguments().subspan(node.count), is_running_field);
}

class Running {
 public:
  explicit Running(Op op) : op_(op) {}

  void add(const Value& value) {
    ++count_;
    if (op_ == Op::count) return;
    const auto& [kind, amount] = *value.quantity();
    kind_ = kind;
    if (value.unit() && value.unit() != unit_) {
      if (unit_ && unit_->name != value.unit()->name) throw NeedsPlainEvaluator();
      unit_ = value.unit();
    }
    if (op_ == Op::sum || op_ == Op::mean) {
      held_ += amount;
    } else if (count_ == 1 || (op_ == Op::min ? amount < held_ : amount > held_)) {
      held_ = amount;
    }
  }

  Value result() const {
    if (op_ == Op::count) return Value::of_number(count_);
    return count_ == 0
               ? Value()
               : Value::of_quantity(kind_, op_ == Op::mean ? held_ / count_ : held_).in_unit(unit_);
  }

 private:
  Op op_;
  std::int64_t count_ = 0;
  Kind kind_ = Kind::number;
  Rational held_;
  UnitRef unit_;
};

class Engine {
 public:
  Engine(const Expr& query, const View& view)
      : view_(view), selected_(view.rows()), fates_(view.table().row_count(), Fate::used) {
    for (Expr at = query; at->op != Op::rows; at = at->input()) {
      // A pipeline inside a stage needs the whole table, not what is left of it.
      const auto rereads = [](const Expr& argument) { return uses(argument, Op::rows); };
      if (!is_stage(at->op) || std::ranges::any_of(at->arguments(), rereads))
        throw NeedsPlainEvaluator();
      stages_.push_back(at);
    }
  }

  Result<Evaluation> run() {
    for (; !stages_.empty() && next().op == Op::where && is_row_local(next().operands[1]);
         stages_.pop_back()) {
      filter(next().operands[1]);
    }
    if (stages_.size() == 1 && is_running(next())) return aggregate(next());

    const bool groups = !stages_.empty() && is_running_group(next());
    Input input = view_.input(groups ? std::vector<Origin>{} : selected_);
    if (groups) {
      input.rows = group(next());
      stages_.pop_back();
    }
    input.fates = std::move(fates_);
    Expr rest = make(Op::rows);
    for (; !stages_.empty(); stages_.pop_back()) {
      auto operands = next().operands;
      operands.front() = rest;
      rest = with_operands(stages_.back(), std::move(operands));
    }
    auto result = evaluate(rest, input);
    // That message describes the stages before it, which `rest` no longer has.
    if (!result && result.error().cause == Cause::no_rows) throw NeedsPlainEvaluator();
    return result;
  }

 private:
  const Node& next() const { return *stages_.back(); }

  void filter(const Expr& test) {
    Condition condition(test, view_);
    std::erase_if(selected_, [&](Origin row) {
      bool met_missing = false;
      if (condition.holds(row, met_missing)) return false;
      fates_[row] = met_missing ? Fate::missing : Fate::filtered_out;
      return true;
    });
  }

  Coded argument_of(const Node& aggregate) const {
    return {
        aggregate.arguments().empty() ? literal(Value::of_boolean(true)) : aggregate.operands[1],
        view_};
  }

  /// Returns whether the row had a value to add.
  bool feed(Running& running, Coded& argument, Origin row) {
    const auto& [value, met_missing] = argument.at(row);
    if (met_missing || value.is_missing()) fates_[row] = Fate::missing;
    if (!value.is_missing()) running.add(value);
    return !value.is_missing();
  }

  Evaluation aggregate(const Node& node) {
    Coded argument = argument_of(node);
    Running running(node.op);
    std::erase_if(selected_, [&](Origin row) { return !feed(running, argument, row); });
    if (running.result().is_missing()) throw NeedsPlainEvaluator();
    return {running.result(), std::move(fates_), std::move(selected_)};
  }

  Rows group(const Node& node) {
    std::vector<Coded> keys;
    std::vector<Coded> arguments;
    std::vector<Running> fresh;
    for (const Expr& key : node.arguments().first(node.count)) keys.emplace_back(key, view_);
    for (const Expr& field : node.arguments().subspan(node.count)) {
      arguments.push_back(argument_of(*field));
      fresh.emplace_back(field->op);
    }

    Rows groups{.columns = node.labels, .summarised = true};
    std::vector<std::vector<Running>> running;
    std::map<Value, std::size_t, ValueLess> group_of_key;
    const auto find_group = [&](Origin row) -> std::optional<std::size_t> {
      List key;
      for (Coded& part : keys) key.items.push_back(part.at(row).value);
      if (std::ranges::any_of(key.items, [](const Value& part) { return part.unit() != nullptr; }))
        throw NeedsPlainEvaluator();
      if (std::ranges::any_of(key.items, &Value::is_missing)) return std::nullopt;
      const auto [found, is_new] = group_of_key.try_emplace(Value::of_list(key), running.size());
      if (is_new) {
        groups.rows.push_back({.cells = std::move(key.items), .place = row});
        running.push_back(fresh);
      }
      return found->second;
    };

    const Column* key_column = keys.size() == 1 ? keys.front().sole_column() : nullptr;
    std::vector<std::optional<std::size_t>> group_of_code(key_column ? key_column->entries.size()
                                                                     : 1);
    for (const Origin row : selected_) {
      auto& group = group_of_code[key_column ? key_column->codes[row] : 0];
      if (!group || !key_column) group = find_group(row);
      if (!group) {
        fates_[row] = Fate::missing;
        continue;
      }
      groups.rows[*group].origins.push_back(row);
      for (std::size_t i = 0; i < arguments.size(); ++i)
        feed(running[*group][i], arguments[i], row);
    }
    for (std::size_t group = 0; group < running.size(); ++group) {
      for (const Running& field : running[group])
        groups.rows[group].cells.push_back(field.result());
    }
    return groups;
  }

  const View& view_;
  std::vector<Expr> stages_;  ///< Those still to do; the next is last.
  std::vector<Origin> selected_;
  std::vector<Fate> fates_;
};

}  // namespace

Result<Evaluation> evaluate_by_engine(const Expr& query, const View& view) {
  try {
    return Engine(query, view).run();
  } catch (const NeedsPlainEvaluator&) {
    return evaluate_plainly(query, view);
  }
}

}  // namespace adduce
