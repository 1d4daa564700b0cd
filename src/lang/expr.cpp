#include "lang/expr.hpp"

#include <algorithm>
#include <map>

#include "base/limits.hpp"
#include "lang/row_unit.hpp"

namespace adduce {
namespace {

/// What the surroundings of a node supply to it.
struct Supplied {
  bool row = false;
  bool members = false;
  std::set<std::string> variables;
};

bool needs_only(const Expr& expr, const Supplied& supplied) {
  const Node& node = *expr;
  if ((node.op == Op::column || is_window(node.op)) && !supplied.row) return false;
  if (node.op == Op::members) return supplied.members;
  if (node.op == Op::variable) return supplied.variables.contains(node.name);
  for (std::size_t i = 0; i < node.operands.size(); ++i) {
    Supplied inner = supplied;
    if (node.op == Op::let && i == 1) inner.variables.insert(node.name);
    if (is_stage(node.op) && i > 0) {
      inner.members = node.op == Op::group && i > node.count;
      inner.row = !inner.members;
    }
    if (!needs_only(node.operands[i], inner)) return false;
  }
  return true;
}

bool is_closed(const Expr& expr) { return needs_only(expr, {}); }

Expr inline_lets(const Expr& expr, const std::map<std::string, Expr>& definitions) {
  if (expr->op == Op::variable) {
    const auto found = definitions.find(expr->name);
    return found == definitions.end() ? expr : found->second;
  }
  std::vector<Expr> operands;
  for (const Expr& operand : expr->operands) {
    if (expr->op == Op::let && operands.size() == 1) {
      auto inner = definitions;
      inner.erase(expr->name);
      if (is_closed(operands[0])) {
        inner[expr->name] = operands[0];
        return inline_lets(operand, inner);
      }
      return with_operands(expr, {operands[0], inline_lets(operand, inner)});
    }
    operands.push_back(inline_lets(operand, definitions));
  }
  return with_operands(expr, std::move(operands));
}

Expr replace_inner_queries(const Expr& expr, const std::function<Expr(const Expr&)>& replace) {
  std::vector<Expr> operands;
  for (const Expr& operand : expr->operands) {
    const bool is_input = operands.empty() && is_stage(expr->op);
    const Expr inner = replace_inner_queries(operand, replace);
    const bool is_query = !is_input && is_aggregate(inner->op) && is_closed(inner);
    operands.push_back(is_query ? replace(inner) : inner);
  }
  return with_operands(expr, std::move(operands));
}

/// Whether the value of `expr` is a table that still has all the source's columns.
bool shows_every_column(const Expr& expr) {
  if (expr->op == Op::rows) return true;
  if (expr->op == Op::select || expr->op == Op::group || is_aggregate(expr->op)) return false;
  return is_stage(expr->op) && shows_every_column(expr->input());
}

bool spelt_alike(const Value& a, const Value& b) {
  if (a.list() && b.list()) {
    return a.list()->tie == b.list()->tie &&
           std::ranges::equal(a.list()->items, b.list()->items, spelt_alike);
  }
  return same(a, b) && !a.unit() == !b.unit() && units_agree(a, b) &&
         (!a.text() || (a.text()->spelling == b.text()->spelling && a.kind() == b.kind()));
}

}  // namespace

Expr make(Node node) {
  node.depth = 1;
  node.size = 1;
  for (const Expr& operand : node.operands) {
    node.depth = std::max(node.depth, operand->depth + 1);
    node.size += operand->size;
  }
  if (node.depth > limits::goal_depth) {
    refuse({.cause = Cause::limit_exceeded,
            .message =
                fmt::format("the goal is nested past the limit of {} levels", limits::goal_depth),
            .place = node.place});
  }
  if (node.size > limits::goal_nodes) {
    refuse(Cause::limit_exceeded,
           fmt::format("written out, the goal has more than {} parts", limits::goal_nodes));
  }
  return std::make_shared<const Node>(std::move(node));
}

Expr make(Op op, std::vector<Expr> operands, std::size_t count) {
  return make({.op = op, .operands = std::move(operands), .count = count});
}

Expr literal(Value value) { return make({.op = Op::literal, .value = std::move(value)}); }

Expr column(std::string name) { return make({.op = Op::column, .name = std::move(name)}); }

Expr with_operands(const Expr& expr, std::vector<Expr> operands) {
  if (operands == expr->operands) return expr;
  Node node = *expr;
  node.operands = std::move(operands);
  return make(std::move(node));
}

std::string default_label(const Node& argument) {
  if (argument.op == Op::column) return argument.name;
  return is_function(argument.op) ? std::string(spelling(argument.op)) : "";
}

bool identical(const Expr& a, const Expr& b) {
  return a->op == b->op && a->name == b->name && a->labels == b->labels && a->count == b->count &&
         spelt_alike(a->value, b->value) && std::ranges::equal(a->operands, b->operands, identical);
}

void walk(const Expr& expr, const std::function<void(const Expr&)>& visit) {
  visit(expr);
  for (const Expr& operand : expr->operands) walk(operand, visit);
}

bool uses(const Expr& expr, Op op) {
  return expr->op == op ||
         std::ranges::any_of(expr->operands, [op](const Expr& part) { return uses(part, op); });
}

std::set<std::string> columns_named(const Expr& expr) {
  std::set<std::string> names;
  walk(expr, [&](const Expr& part) {
    if (part->op == Op::column) names.insert(part->name);
  });
  return names;
}

std::vector<std::size_t> columns_read(const Expr& expr, const Schema& source) {
  const Expr written_out = inline_lets(expr);
  const bool all = shows_every_column(written_out);
  const auto names = columns_named(expr);
  std::vector<std::size_t> positions;
  for (std::size_t i = 0; i < source.size(); ++i) {
    if (all || names.contains(source[i].name)) positions.push_back(i);
  }
  return positions;
}

Expr inline_lets(const Expr& expr) { return inline_lets(expr, {}); }

Expr replace_queries(const Expr& expr, const std::function<Expr(const Expr&)>& replace) {
  const Expr rest = replace_inner_queries(expr, replace);
  return is_stage(rest->op) || rest->op == Op::rows ? replace(rest) : rest;
}

}  // namespace adduce
