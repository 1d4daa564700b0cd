#include "replay/lean/derivation.hpp"

#include <algorithm>
#include <utility>

namespace adduce::lean {
namespace {

/// Appends the steps of `evidence`, and returns the position of its last. Each branch of a `cases`
/// is wholly under the reading that it is `given`.
std::size_t lay_out(const Evidence& evidence, std::size_t reading, Derivation& into) {
  const auto& [rule, claim, grade, premises, by, account, lifts] = evidence.step();
  Step step{rule, grade, {}, reading, claim.expr, claim.value, grade != Grade::verified, lifts};
  for (const Evidence& premise : premises) {
    if (rule == Rule::cases)
      reading = std::ranges::find(into.readings, premise.claim().given) - into.readings.begin();
    step.premises.push_back(lay_out(premise, reading, into));
  }
  into.steps.push_back(std::move(step));
  return into.steps.size() - 1;
}

}  // namespace

View Derivation::view(std::size_t reading) const {
  return {table, inline_lets(goal), readings.at(reading), missing};
}

Derivation derivation_of(const Evidence& evidence, Table table, Missing missing) {
  const Claim& claim = evidence.claim();
  const auto doubts = table.doubts(columns_read(inline_lets(claim.expr), table.schema()));
  Derivation derivation{.table = std::move(table),
                        .missing = missing,
                        .readings = must(alternatives(doubts)),
                        .goal = claim.expr,
                        .value = claim.value,
                        .grade = evidence.grade()};
  lay_out(evidence, 0, derivation);
  return derivation;
}

Term step_term(const Step& step, const std::function<Term(const Expr&)>& expr,
               const std::function<Term(const Value&)>& value) {
  const auto rule = [&]() -> Term {
    switch (step.rule) {
      case Rule::attest:
        return call(".attest", {natural(step.reading), expr(step.expr), value(step.value),
                                truth(step.interpreted)});
      case Rule::lift:
        return call(".lift", {natural(step.premises.at(0)), term_of(step.lifts)});
      case Rule::compute:
        return call(".compute", {list(step.premises, natural), expr(step.expr), value(step.value)});
      case Rule::cases:
        return call(".cases", {list(step.premises, natural)});
      case Rule::assume:
        return call(".assume", {natural(step.reading), expr(step.expr), value(step.value)});
      case Rule::downgrade:
        return call(".downgrade", {natural(step.premises.at(0))});
    }
    std::unreachable();
  };
  return call(".mk", {rule(), fmt::format(".{}", name(step.grade))});
}

}  // namespace adduce::lean
