#include "runtime/settle.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "lang/display.hpp"
#include "table/engine/engine.hpp"

namespace adduce {
namespace {

using Outcome = std::expected<Proof, NoProof>;

Unsettled unsettled(const Reading& reading, const NoProof& failure) {
  Unsettled result{
      .refusal = failure.refusal, .can_pick = !failure.branches.empty(), .goal = reading.goal.expr};
  if (result.can_pick) result.refusal.remedy += " Or choose a candidate with --pick N.";
  for (const auto& [alternative, assumption, value] : failure.branches) {
    result.candidates.push_back(
        {reading, alternative, assumption, value ? answer_json(*value) : Json()});
  }
  for (const std::string& outcome :
       result.can_pick ? std::vector<std::string>{} : failure.refusal.outcomes) {
    result.candidates.push_back({.reading = reading, .answer = outcome});
  }
  return result;
}

/// Names the phrase, when candidates take one phrase for different columns.
Refusal ambiguity(const std::vector<Candidate>& candidates) {
  const std::string remedy =
      "Choose one with --pick N, and add --remember to keep the choice in the profile.";
  for (const auto& [phrase, first_column] : candidates.front().reading.links) {
    std::vector<std::string> columns;
    for (const Candidate& candidate : candidates) {
      const auto link = candidate.reading.links.find(phrase);
      if (link == candidate.reading.links.end() ||
          std::ranges::contains(columns, in_quotes(link->second)))
        continue;
      columns.push_back(in_quotes(link->second));
    }
    if (columns.size() < 2) continue;
    return {Cause::ambiguous_column,
            fmt::format("{} could be the column {}, and the answers differ", in_quotes(phrase),
                        listed(columns, "or")),
            remedy};
  }
  return {Cause::ambiguous_question,
          fmt::format("the question can be read in {} ways that give different answers",
                      candidates.size()),
          remedy};
}

bool agree(const Outcome& a, const Outcome& b) {
  if (a && b) return same(unwrapped(a->value()), unwrapped(b->value()));
  return !a && !b && a.error().refusal.message == b.error().refusal.message;
}

}  // namespace

std::expected<Settled, Unsettled> settle(const std::vector<Reading>& readings, const Table& table,
                                         Missing missing) {
  std::vector<Outcome> outcomes;
  outcomes.reserve(readings.size());
  for (const Reading& reading : readings)
    outcomes.push_back(prove(reading.goal, table, missing, evaluate_by_engine));

  // To take a word for a column in which it finds no row is to mistake it. Any other reading that
  // finds none may be right, with "none" for its answer.
  const auto is_mistaken = [&](std::size_t i) {
    return i > 0 && !outcomes[i] && outcomes[i].error().refusal.cause == Cause::no_rows &&
           readings[i].links != readings[0].links;
  };
  std::vector<std::size_t> distinct;
  for (std::size_t i = 0; i < outcomes.size(); ++i) {
    if (is_mistaken(i)) continue;
    const auto twin = std::ranges::find_if(
        distinct, [&](std::size_t j) { return agree(outcomes[i], outcomes[j]); });
    if (twin == distinct.end()) {
      distinct.push_back(i);
    } else if (outcomes[i] && outcomes[i]->evidence.grade() < outcomes[*twin]->evidence.grade()) {
      *twin = i;  // Either may be the one that was meant, so the lower grade stands.
    }
  }

  const std::size_t best = distinct.front();
  const bool none_answers = std::ranges::none_of(outcomes, &Outcome::has_value);
  if (none_answers) return std::unexpected(unsettled(readings[best], outcomes[best].error()));
  if (distinct.size() == 1) return Settled{readings[best], std::move(*outcomes[best])};

  Unsettled result{.can_pick = true};
  for (const std::size_t i : distinct) {
    result.candidates.push_back(
        {.reading = readings[i],
         .answer = outcomes[i] ? answer_json(outcomes[i]->value()) : Json()});
  }
  result.refusal = ambiguity(result.candidates);
  return std::unexpected(std::move(result));
}

}  // namespace adduce
