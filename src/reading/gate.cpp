#include "reading/gate.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "lang/display.hpp"
#include "lang/english.hpp"
#include "reading/chart.hpp"
#include "reading/reader.hpp"
#include "table/engine/engine.hpp"
#include "table/query/planner.hpp"

namespace adduce {
namespace {

using namespace reading;

std::optional<Value> value_of(const Expr& goal, const Table& table) {
  const auto checked = check(goal, table.schema());
  if (!checked) return std::nullopt;
  const auto proof = prove(*checked, table, Missing::skip, evaluate_by_engine);
  return proof ? std::optional(unwrapped(proof->value())) : std::nullopt;
}

std::vector<Value> literals_of(const Expr& expr) {
  std::vector<Value> found;
  walk(expr, [&](const Expr& part) {
    if (part->op == Op::literal) found.push_back(part->value);
    if (takes_count(part->op))
      found.push_back(Value::of_number(static_cast<std::int64_t>(part->count)));
  });
  return found;
}

/// What the question says in so many words, and the goal does not.
void find_omissions(const Chart& chart, const Expr& goal, std::vector<std::string>& against) {
  const std::set<std::string> read = columns_named(goal);
  const auto is_read = [&](const Phrase& phrase) {
    return std::ranges::any_of(phrase.links,
                               [&](const auto& link) { return read.contains(link.second->name); });
  };
  for (const Phrase& phrase : chart.phrases()) {
    const bool is_value = phrase.tag == Tag::filter && phrase.filter.sort == Filter::Sort::value &&
                          phrase.cost <= 0 && !phrase.filter.test;
    const bool is_aggregate =
        phrase.tag == Tag::aggregate && phrase.op != Op::sum && phrase.op != Op::subtract;
    if (!is_value && !is_aggregate) continue;
    const auto stands_in = [&](const Phrase& other) {
      return (other.covered & phrase.covered) == phrase.covered && is_read(other);
    };
    if (std::ranges::any_of(chart.phrases(), stands_in) ||
        (is_aggregate &&
         (uses(goal, phrase.op) || uses(goal, Op::row_mean) || uses(goal, Op::divide))))
      continue;
    std::string objection =
        fmt::format("it leaves out {}", in_quotes(chart.text(phrase.begin, phrase.end)));
    if (!std::ranges::contains(against, objection)) against.push_back(std::move(objection));
  }
}

/// A denial that is lost, or a superlative that is turned round.
void find_reversals(const Chart& chart, const Expr& goal, std::vector<std::string>& against) {
  const auto uses_any = [&](std::initializer_list<Op> ops) {
    return std::ranges::any_of(ops, [&](Op op) { return uses(goal, op); });
  };
  const bool goes_up = uses_any(
      {Op::max, Op::argmax, Op::top, Op::nth_highest, Op::sort_down, Op::mode, Op::greatest});
  const bool goes_down =
      uses_any({Op::min, Op::argmin, Op::bottom, Op::nth_lowest, Op::sort_up, Op::least});
  const bool has_standing = std::ranges::any_of(columns_named(goal), [&](const std::string& name) {
    const reading::Field* field = chart.fields().named(name);
    return field && (field->role == Role::ordinal || field->has_negatives);
  });
  for (const Phrase& phrase : chart.phrases()) {
    const auto is_name = [&](const Phrase& other) {
      return other.covered[phrase.begin] && (other.tag == Tag::field || other.tag == Tag::filter);
    };
    if (std::ranges::any_of(chart.phrases(), is_name)) continue;
    const bool denies = phrase.tag == Tag::negation || phrase.tag == Tag::exclusion;
    const bool is_lost = denies && !uses_any({Op::negation, Op::unequal, Op::is_missing,
                                              Op::subtract, Op::less, Op::at_most});
    const auto* senses =
        phrase.tag == Tag::pick && !phrase.field ? &phrase.pick.adjective->senses : nullptr;
    const bool is_reversed = senses && senses->contains("") && !has_standing &&
                             (senses->at("") ? goes_down && !goes_up : goes_up && !goes_down);
    if (is_lost || is_reversed)
      against.push_back(fmt::format("it does the opposite of {}",
                                    in_quotes(chart.text(phrase.begin, phrase.end))));
  }
}

/// Text that the goal looks for, and the question never mentions.
void find_inventions(const Chart& chart, const Expr& goal, std::vector<std::string>& against) {
  const std::string question = fold_loosely(chart.question());
  for (const Value& value : literals_of(goal)) {
    if (!value.text() || question.contains(fold_loosely(value.text()->spelling))) continue;
    const auto names_it = [&](const Phrase& phrase) {
      return phrase.filter.condition &&
             std::ranges::any_of(literals_of(phrase.filter.condition),
                                 [&](const Value& own) { return same(own, value); });
    };
    if (std::ranges::none_of(chart.phrases(), names_it))
      against.push_back(
          fmt::format("the question does not mention {}", in_quotes(value.text()->spelling)));
  }
}

}  // namespace

std::vector<std::string> objections(std::string_view question, const Expr& goal, const Table& table,
                                    Verb verb) {
  if (const auto readings = read_question(question, table, verb)) {
    const auto proposed = value_of(goal, table);
    std::optional<std::string> instead;
    for (const Reading& reading : *readings) {
      const auto own = value_of(reading.goal.expr, table);
      if (identical(reading.goal.expr, goal) || (own && proposed && same(*own, *proposed)))
        return {};
      if (own && !instead) instead = english(reading.goal.expr);
    }
    if (instead && proposed)
      return {fmt::format("the question reads as {}, which has another answer", *instead)};
  }
  Chart chart(question, table);
  link(chart);
  std::vector<std::string> against;
  find_omissions(chart, goal, against);
  find_reversals(chart, goal, against);
  find_inventions(chart, goal, against);
  return against;
}

}  // namespace adduce
