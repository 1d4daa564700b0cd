// Evidence laid out as the steps that Lean replays. It is only data: Lean believes none of it.
#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "kernel/kernel.hpp"
#include "replay/lean/term.hpp"
#include "table/query/view.hpp"

namespace adduce::lean {

struct Step {
  Rule rule = Rule::attest;
  Grade grade = Grade::verified;
  std::vector<std::size_t> premises;  ///< Positions of earlier steps.
  std::size_t reading = 0;
  Expr expr;
  Value value;
  bool interpreted = false;  ///< Of an attestation.
  Catalog lifts;             ///< Of a lift.
};

struct Derivation {
  Table table;
  Missing missing = Missing::skip;
  std::vector<Alternative> readings;  ///< Every way of settling the doubts that bear on the goal.
  std::vector<Step> steps;
  Expr goal;
  Value value;
  Grade grade = Grade::verified;

  /// The cells that the goal reads, under one reading.
  View view(std::size_t reading) const;
};

Derivation derivation_of(const Evidence& evidence, Table table, Missing missing);

/// A `Step` of the Lean library, given the terms of its expression and its value.
Term step_term(const Step& step, const std::function<Term(const Expr&)>& expr,
               const std::function<Term(const Value&)>& value);

}  // namespace adduce::lean
