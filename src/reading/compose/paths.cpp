#include "reading/compose/paths.hpp"

#include <algorithm>

namespace adduce::reading {

Paths::Paths(const Chart& chart) : steps_(chart.size()), to_end_(chart.size() + 1) {
  to_end_.back() = 0;
  for (std::size_t at = chart.size(); at-- > 0;) {
    if (chart.leaves[at]) steps_[at].push_back({nullptr, at + 1, chart.leaves[at]->cost});
    for (const Phrase* phrase : chart.starting_at(at)) {
      if (!is_read_by_clause(phrase->tag)) continue;
      int cost = phrase->cost;
      for (std::size_t inner = at; inner < phrase->end; ++inner)
        cost += phrase->covered[inner] ? 0 : chart.leaves[inner]->cost;
      steps_[at].push_back({phrase, phrase->end, cost});
    }
    std::erase_if(steps_[at], [&](const Step& step) { return !to_end_[step.end]; });
    for (const Step& step : steps_[at]) {
      const int total = step.cost + *to_end_[step.end];
      to_end_[at] = std::min(total, to_end_[at].value_or(total));
    }
  }
  if (to_end_.front()) open_.push({.outlook = *to_end_.front()});
}

std::optional<Path> Paths::next() {
  while (!open_.empty()) {
    const Partial partial = open_.top();
    open_.pop();
    if (partial.at == steps_.size()) return partial.path;
    for (const Step& step : steps_[partial.at]) {
      Path longer = partial.path;
      if (step.phrase) longer.phrases.push_back(step.phrase);
      longer.cost += step.cost;
      const int outlook = longer.cost + *to_end_[step.end];
      open_.push({std::move(longer), step.end, outlook});
    }
  }
  return std::nullopt;
}

namespace {

/// In "directed by Lee", Lee is not the writer, whatever else the question says of directors.
bool introduces_other_value(const Chart& chart, const Path& path, std::size_t at) {
  const auto names_label = [](const Phrase* p) {
    return p->tag == Tag::field && is_textual(p->field->kind);
  };
  if (std::ranges::none_of(chart.starting_at(at), names_label)) return false;
  const std::size_t next =
      chart.word(at + 1).text == "by" || chart.is(at + 1, "auxiliary") ? at + 2 : at + 1;
  return std::ranges::any_of(path.phrases, [&](const Phrase* p) {
    return p->begin == next && p->tag == Tag::filter && p->filter.sort == Filter::Sort::value &&
           !chart.leaves[at]->echoes.contains(p->filter.field);
  });
}

}  // namespace

bool accounts_for_all(const Chart& chart, const Path& path, const Expr& goal) {
  const std::set<std::string> read = columns_named(goal);
  std::bitset<limits::question_words> covered;
  std::set<const Field*> named;
  for (const Phrase* phrase : path.phrases) {
    covered |= phrase->covered;
    if (phrase->tag == Tag::field || phrase->filter.named) {
      for (const auto& [words, field] : phrase->links) named.insert(field);
    }
  }
  const auto is_used = [&](const Field* field) {
    return read.contains(field->name) || named.contains(field);
  };
  const auto is_other_time = [&](const Phrase* phrase) {
    return phrase->filter.sort == Filter::Sort::period && !phrase->filter.named &&
           !phrase->filter.field->is_plain_time();
  };
  for (std::size_t at = 0; at < chart.size(); ++at) {
    if (covered[at]) continue;
    const auto& echoes = chart.leaves[at]->echoes;
    if (!echoes.empty() && std::ranges::none_of(echoes, is_used)) return false;
    if (!echoes.empty() && introduces_other_value(chart, path, at)) return false;
    // "Built in 1948" is not about the year in which it was withdrawn.
    if (chart.is(at, "dating") && std::ranges::any_of(path.phrases, is_other_time)) return false;
  }
  return true;
}

}  // namespace adduce::reading
