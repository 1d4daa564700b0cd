// Pipelines: filters, new columns, groups and aggregates. Rankings are in ranking.cpp.
#include <algorithm>

#include "base/text.hpp"
#include "lang/aggregate.hpp"
#include "lang/english.hpp"
#include "lang/evaluator.hpp"
#include "lang/row_unit.hpp"
#include "lang/scalar.hpp"

namespace adduce {
namespace {

Rows unpivoted(const Node& node, const Rows& table) {
  Rows result{.summarised = true};
  std::vector<std::size_t> kept;
  for (std::size_t i = 0; i < table.columns.size(); ++i) {
    if (std::ranges::contains(node.arguments(), table.columns[i], &Node::name)) continue;
    kept.push_back(i);
    result.columns.push_back(table.columns[i]);
  }
  result.columns.emplace_back(unpivot_name);
  result.columns.emplace_back(unpivot_value);
  std::map<std::size_t, std::size_t> rows_at;
  for (const Row& row : table.rows) ++rows_at[row.place];
  for (const Row& row : table.rows) {
    std::size_t place = row.place * node.arguments().size();
    for (const Expr& turned : node.arguments()) {
      Row& added = result.rows.emplace_back(Row{.origins = row.origins, .place = place});
      if (rows_at[row.place] == 1) ++place;  // The cells of tied rows are all tied.
      for (const std::size_t i : kept) added.cells.push_back(row.cells[i]);
      added.cells.push_back(Value::of_text(turned->name));
      added.cells.push_back(
          row.cells.at(std::ranges::find(table.columns, turned->name) - table.columns.begin()));
    }
  }
  return result;
}

[[noreturn]] void refuse_too_few(const Node& node, std::size_t rows, std::size_t filled) {
  std::string message =
      fmt::format("`{}` is not defined over {}", spelling(node.op), counted(filled, "value"));
  if (node.op == Op::correlation && filled > 1) message += " of which one column does not vary";
  if (filled == 0) message = fmt::format("the cell is missing in all of {}", counted(rows, "row"));
  if (rows == 0) {
    const std::string none = english(node.input());
    message = none.starts_with("the rows ") ? "there are no" + none.substr(3)
                                            : "there is nothing in " + none;
  }
  refuse({.cause = Cause::no_rows, .message = message, .place = node.place});
}

}  // namespace

Rows Evaluator::rows(const Node& node, const Scope& scope, const Needs& needs) {
  const Deeper deeper(depth_);
  if (node.op == Op::rows || node.op == Op::members) {
    Rows source = node.op == Op::rows ? input_.rows : *scope.members;
    spend(source.rows.size());
    // What one group passes over, another may use.
    if (scope.members) source.summarised = true;
    return source;
  }
  if (node.op == Op::variable) {
    const Binding& binding = binding_of(node, scope);
    return rows(*binding.let.operands[0], binding.scope, needs);
  }
  if (node.op == Op::let) {
    const Binding binding{node, scope};
    Scope inner = scope;
    inner.variables = &binding;
    return rows(*node.operands[1], inner, needs);
  }

  Needs earlier = node.op == Op::select || node.op == Op::group ? Needs(std::in_place) : needs;
  for (const Expr& argument : node.arguments()) {
    if (earlier) earlier->merge(columns_named(argument));
  }
  Rows table = rows(*node.input(), scope, earlier);
  if (is_ranking(node.op)) return ranked(node, std::move(table), scope, needs);
  switch (node.op) {
    case Op::derive:
    case Op::select:
      return extended(node, std::move(table), scope);
    case Op::group:
      return grouped(node, std::move(table), scope);
    case Op::unpivot:
      spend(table.rows.size() * node.operands.size());
      return unpivoted(node, table);
    case Op::first:
      return leading(std::move(table), node.count, needs);
    case Op::last:
      std::ranges::reverse(table.rows);
      table = leading(std::move(table), node.count, needs);
      std::ranges::reverse(table.rows);
      return table;
    default:
      return filtered(node, std::move(table), scope);
  }
}

Evaluator::Cells Evaluator::on_each_row(const Node& argument, const Rows& table,
                                        const Scope& outer) {
  std::map<const Node*, std::vector<Value>> windows;
  Scope scope{.table = &table, .windows = &windows, .variables = outer.variables};
  const bool outer_met_missing = met_missing_;
  ++nesting_;
  Cells cells;
  for (; scope.index < table.rows.size(); ++scope.index) {
    met_missing_ = false;
    cells.values.push_back(scalar(argument, scope));
    cells.met_missing.push_back(met_missing_);
  }
  --nesting_;
  met_missing_ = outer_met_missing;
  return cells;
}

/// The argument's values, after taking out of `table` the rows in which it is missing.
std::vector<Value> Evaluator::present(const Node& argument, Rows& table, const Scope& outer) {
  const Cells cells = on_each_row(argument, table, outer);
  std::vector<Value> values;
  std::vector<bool> kept;
  for (std::size_t i = 0; i < table.rows.size(); ++i) {
    kept.push_back(!cells.values[i].is_missing());
    if (kept.back()) values.push_back(cells.values[i]);
    if (!kept.back() || cells.met_missing[i]) mark(table.rows[i], Fate::missing);
  }
  table = keep(std::move(table), kept);
  return values;
}

Rows Evaluator::filtered(const Node& node, Rows table, const Scope& scope) {
  const Cells cells = on_each_row(*node.operands[1], table, scope);
  const std::size_t count = table.rows.size();
  std::vector<bool> meets;
  meets.reserve(count);
  for (const Value& condition : cells.values) meets.push_back(decided(condition));
  if (node.op == Op::where) {
    for (std::size_t i = 0; i < count; ++i) {
      if (!meets[i] && cells.met_missing[i] && !table.summarised)
        mark(table.rows[i], Fate::missing);
    }
    return keep(std::move(table), meets);
  }

  require_definite_order(node, table);
  const auto matches = static_cast<std::size_t>(std::ranges::count(meets, true));
  const auto landmark = static_cast<std::size_t>(std::ranges::find(meets, true) - meets.begin());
  if ((node.op == Op::after || node.op == Op::before) && matches != 1) {
    refuse({.cause = matches == 0 ? Cause::no_rows : Cause::several_rows,
            .message = fmt::format("`{}` needs one row to count from, but finds {}",
                                   spelling(node.op), matches),
            .place = node.place});
  }
  std::vector<bool> kept(count);
  for (std::size_t i = 0; i < count; ++i) {
    if (node.op == Op::next) kept[i] = i > 0 && meets[i - 1];
    if (node.op == Op::previous) kept[i] = i + 1 < count && meets[i + 1];
    if (node.op == Op::after) kept[i] = i > landmark;
    if (node.op == Op::before) kept[i] = i < landmark;
  }
  return keep(std::move(table), kept);
}

Rows Evaluator::extended(const Node& node, Rows table, const Scope& scope) {
  std::vector<Cells> added;
  for (const Expr& argument : node.arguments())
    added.push_back(on_each_row(*argument, table, scope));
  if (node.op == Op::select) table.columns.clear();
  table.columns.append_range(node.labels);
  for (std::size_t i = 0; i < table.rows.size(); ++i) {
    Row& row = table.rows[i];
    if (node.op == Op::select) row.cells.clear();
    for (const Cells& cells : added) {
      row.cells.push_back(cells.values[i]);
      if (cells.met_missing[i]) mark(row, Fate::missing);
    }
  }
  return table;
}

Rows Evaluator::grouped(const Node& node, Rows table, const Scope& scope) {
  std::vector<Cells> keys;
  for (const Expr& key : node.arguments().first(node.count)) {
    keys.push_back(on_each_row(*key, table, scope));
    require_one_unit(keys.back().values);
    make_comparable(keys.back().values);
  }

  Rows result{.columns = node.labels, .summarised = true};
  std::vector<Rows> members;
  std::map<Value, std::size_t, ValueLess> group_of;
  // A group stands where its first row does, so groups whose first rows tie are tied.
  const auto group_for = [&](const std::vector<Value>& key, std::size_t place) {
    const auto [found, is_new] = group_of.try_emplace(Value::of_list({key}), members.size());
    if (is_new) {
      result.rows.push_back({.cells = key, .place = place});
      members.push_back({.columns = table.columns, .summarised = true});
    }
    return found->second;
  };
  if (keys.empty()) group_for({}, 0);
  for (std::size_t i = 0; i < table.rows.size(); ++i) {
    std::vector<Value> key;
    for (const Cells& cells : keys) {
      if (cells.values[i].unknown()) refuse_unknown(*cells.values[i].unknown());
      key.push_back(cells.values[i]);
    }
    if (std::ranges::any_of(key, &Value::is_missing)) {
      mark(table.rows[i], Fate::missing);
      continue;
    }
    const std::size_t group = group_for(key, table.rows[i].place);
    result.rows[group].origins.append_range(table.rows[i].origins);
    members[group].rows.push_back(std::move(table.rows[i]));
  }

  for (std::size_t group = 0; group < members.size(); ++group) {
    const Scope inner{.members = &members[group], .variables = scope.variables};
    for (const Expr& field : node.arguments().subspan(node.count)) {
      // One group with nothing to average leaves a gap in the table, not an abstention.
      const int nesting = nesting_;
      auto cell = attempt([&] { return scalar(*field, inner); });
      nesting_ = nesting;
      const bool is_gap = !cell && cell.error().cause == Cause::no_rows;
      result.rows[group].cells.push_back(is_gap ? Value() : must(std::move(cell)));
    }
  }
  return result;
}

Value Evaluator::summary(const Node& node, const Scope& scope) {
  if (is_aggregate(node.input()->op)) {
    const Value list = value(*node.input(), scope);
    return Value::of_number(std::ranges::count_if(list.list()->items, std::not_fn(is_absent)));
  }
  Needs needs(std::in_place);
  for (const Expr& argument : node.arguments()) needs->merge(columns_named(argument));
  Rows table = rows(*node.input(), scope, needs);
  const std::size_t reached = table.rows.size();
  std::vector<Value> values;
  for (const Expr& argument : node.arguments()) values = present(*argument, table, scope);
  if (!scope.members) cite(table);

  if (node.op == Op::count) {
    return Value::of_number(std::ssize(table.rows) - std::ranges::count_if(values, is_absent));
  }
  if (node.op == Op::get) return Value::of_list({std::move(values), table.tie});
  UnitRef unit = require_one_unit(values);
  make_comparable(values);
  Value result;
  if (node.op == Op::correlation) {
    const std::vector<Value> others = present(*node.operands[1], table, scope);
    require_one_unit(others);
    result = correlation(others, values);
  } else {
    result = aggregate(node.op, values).in_unit(std::move(unit));
  }
  if (result.is_missing()) refuse_too_few(node, reached, values.size());
  return result;
}

Rows Evaluator::keep(Rows table, const std::vector<bool>& kept) {
  std::vector<Row> rows;
  for (std::size_t i = 0; i < table.rows.size(); ++i) {
    if (kept[i]) {
      rows.push_back(std::move(table.rows[i]));
    } else if (!table.summarised) {
      mark(table.rows[i], Fate::filtered_out);
    }
  }
  table.rows = std::move(rows);
  return table;
}

// A pipeline inside a row's expression runs many times over, so only the outermost is accounted.
void Evaluator::mark(const Row& row, Fate fate) {
  if (nesting_ > 0) return;
  for (const Origin origin : row.origins) fates_[origin] = std::max(fates_[origin], fate);
}

void Evaluator::cite(const Rows& table) {
  if (nesting_ > 0) return;
  for (const Row& row : table.rows) cited_.append_range(row.origins);
}

std::string Evaluator::where_is(const Row& row) const {
  if (row.origins.empty() || !input_.cite) return "a row";
  return (row.origins.size() > 1 ? "the group of " : "") + input_.cite(row.origins.front());
}

}  // namespace adduce
