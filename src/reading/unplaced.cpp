#include "reading/unplaced.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace adduce::reading {
namespace {

/// The words left over by the way of cutting the question that leaves the fewest.
std::vector<bool> left_over(const Chart& chart) {
  std::vector<std::size_t> fewest(chart.size() + 1);
  std::vector<std::size_t> step_end(chart.size());
  std::vector<bool> skips(chart.size());
  for (std::size_t at = chart.size(); at-- > 0;) {
    skips[at] = !chart.leaves[at];
    fewest[at] = fewest[at + 1] + (skips[at] ? 1 : 0);
    step_end[at] = at + 1;
    for (const Phrase* phrase : chart.starting_at(at)) {
      // A number that no column takes is as unplaced as a word.
      const bool is_idle = phrase->tag == Tag::bound && phrase->end == at + 1;
      if (!is_read_by_clause(phrase->tag) || is_idle || fewest[phrase->end] >= fewest[at]) continue;
      fewest[at] = fewest[phrase->end];
      step_end[at] = phrase->end;
      skips[at] = false;
    }
  }
  std::vector<bool> left(chart.size());
  for (std::size_t at = 0; at < chart.size(); at = step_end[at]) left[at] = skips[at];
  return left;
}

/// Runs of such words, widened to the spaces so that "LT-205" is named whole.
std::vector<std::string> runs_of(const Chart& chart, const std::vector<bool>& left) {
  const auto is_attached = [&](std::size_t at) {
    return at > 0 && at < chart.size() && !chart.word(at).follows(' ') &&
           chart.word(at).text != "'s";
  };
  std::vector<std::string> runs;
  for (std::size_t at = 0; at < chart.size(); ++at) {
    if (!left[at]) continue;
    std::size_t begin = at;
    while (is_attached(begin)) --begin;
    while (at + 1 < chart.size() && (left[at + 1] || is_attached(at + 1))) ++at;
    runs.push_back(chart.text(begin, at + 1));
  }
  return runs;
}

std::vector<std::string> quoted_all(std::vector<std::string> texts) {
  for (std::string& text : texts) text = in_quotes(text);
  return texts;
}

std::optional<Refusal> near_value(const Chart& chart, const std::string& run) {
  for (const Field* field : chart.fields().columns()) {
    std::vector<std::string> held;
    for (const Entry& entry : field->cells->entries) {
      if (entry.value.text()) held.push_back(entry.spelling);
    }
    const auto near = near_matches(run, held);
    if (near.empty() || std::ranges::any_of(near, [&](const std::string& value) {
          return fold(value).contains(fold(run));
        }))
      continue;
    return Refusal{Cause::unknown_value,
                   fmt::format("no row has {} in {}", in_quotes(run), in_quotes(field->name)),
                   fmt::format("The nearest it holds: {}.", listed(quoted_all(near)))};
  }
  return std::nullopt;
}

std::vector<std::string> column_names(const Chart& chart) {
  std::vector<std::string> names;
  for (const Field* field : chart.fields().columns()) names.push_back(field->name);
  return names;
}

}  // namespace

std::string general_remedy(const Chart& chart) {
  constexpr std::size_t most_named = 20;
  std::vector<std::string> names = quoted_all(column_names(chart));
  if (names.size() > most_named) {
    names[most_named] = fmt::format("{} more", names.size() - most_named);
    names.resize(most_named + 1);
  }
  return fmt::format(
      "Ask in the table's own words, or give a goal with --goal. Its columns are {}.",
      listed(names));
}

std::optional<Refusal> unplaced_words(const Chart& chart) {
  const std::vector<std::string> runs = runs_of(chart, left_over(chart));
  if (runs.empty()) return std::nullopt;
  if (auto refusal =
          runs.size() == 1 && runs[0].size() > 3 ? near_value(chart, runs[0]) : std::nullopt)
    return refusal;

  std::string remedy = general_remedy(chart);
  for (const std::string& run : runs) {
    const auto near = near_matches(run, column_names(chart));
    if (!near.empty() && fold(near[0]) != fold(run))
      remedy = fmt::format("Did you mean {}? ", listed(quoted_all(near), "or")) + remedy;
  }
  for (std::size_t at = 0; at < chart.size(); ++at) {
    if (chart.is(at, "relative") && chart.is(at + 1, "time_unit"))
      remedy = "An answer may not depend on today's date: name the period, as in “Q4 2024”.";
  }
  return Refusal{Cause::not_understood,
                 fmt::format("{} could not be placed in this table", listed(quoted_all(runs))),
                 remedy};
}

}  // namespace adduce::reading
