// Shorthand for the expressions that the reader writes.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "lang/expr.hpp"

namespace adduce::reading {

using Labelled = std::vector<std::pair<std::string, Expr>>;

inline Expr number(Rational amount) { return literal(Value::of_number(std::move(amount))); }
inline Expr negated(const Expr& condition) { return make(Op::negation, {condition}); }
inline Expr is_filled(const Expr& cell) { return negated(make(Op::is_missing, {cell})); }
/// A null condition always holds.
inline Expr both(const Expr& a, const Expr& b) {
  return a && b ? make(Op::both, {a, b}) : a ? a : b;
}
inline Expr where(const Expr& rows, const Expr& condition) {
  if (!condition) return rows;
  if (rows->op == Op::where)
    return make(Op::where, {rows->input(), both(rows->operands[1], condition)});
  return make(Op::where, {rows, condition});
}
inline Expr percent_of(const Expr& part, const Expr& whole) {
  return make(Op::multiply, {make(Op::divide, {part, whole}), number(100)});
}

/// A record if `rows` is null, and otherwise a stage. The first `keys` parts are a group's keys.
inline Expr labelled(Op op, const Expr& rows, const Labelled& parts, std::size_t keys = 0) {
  Node node{.op = op, .count = keys};
  if (rows) node.operands.push_back(rows);
  for (const auto& [label, part] : parts) {
    node.labels.push_back(label);
    node.operands.push_back(part);
  }
  return make(std::move(node));
}

}  // namespace adduce::reading
