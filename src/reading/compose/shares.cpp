// A part of a whole: "what share of revenue came from the north".
#include <algorithm>

#include "reading/build.hpp"
#include "reading/compose/sentence.hpp"

namespace adduce::reading {
namespace {

/// Whether a filter marks out the part, as against narrowing the whole. A period does the latter.
bool marks_part(const Composer& composer, const Phrase& filter, const Phrase& word,
                const std::vector<const Phrase*>& filters) {
  if (filters.size() == 1) return true;
  const auto is_period = [](const Phrase* p) { return p->filter.sort == Filter::Sort::period; };
  const Chart& chart = composer.chart;
  std::optional<std::size_t> verb;
  for (std::size_t at = word.end; at < chart.size() && !verb; ++at) {
    if (chart.is(at, "predicate")) verb = at;
  }
  const auto is_after_verb = [&](const Phrase* p) { return verb && p->end > *verb; };
  const auto candidates = std::ranges::count_if(
      filters, [&](const Phrase* p) { return !is_period(p) && (!verb || is_after_verb(p)); });
  if (filter.filter.excludes) return false;
  if (is_period(&filter)) return candidates == 0 && is_after_verb(&filter);
  if (verb && !is_after_verb(&filter)) return false;
  return candidates == 1 || composer.choices.perhaps(0);
}

}  // namespace

Expr share_of(const Composer& composer, Phrases phrases, std::size_t at) {
  const Phrase& word = *phrases[at];
  Clause whole = gather(composer.chart, without(phrases, at), composer.choices);
  require(whole.asks == Tag::what && whole.rankings.empty() && !whole.change &&
          whole.asked.size() <= 1 && whole.keys.size() <= 1);
  // What follows "of" is the whole. "A win percentage" is of games, which it does not name.
  const Chart& chart = composer.chart;
  std::size_t of_what = word.end;
  while (chart.is(of_what, "glue") || chart.word(of_what).text == "all") ++of_what;
  const auto is_taken = [&](const Phrase* p) { return p->covered[of_what]; };
  require(chart.word(word.end).text != "of" || std::ranges::any_of(phrases, is_taken));
  require(whole.asked.empty() || !whole.asked[0].phrase ||
          whole.asked[0].phrase->begin > word.begin || chart.word(word.begin).text == "share");
  if (whole.asked.empty()) whole.asked.emplace_back();
  Measure& measure = whole.asked[0].measure;
  require((measure.op == Op::get || measure.op == Op::sum) &&
          !(measure.field && measure.field->is_measure() && measure.field->has_word("%")));
  measure.counted |= whole.asked[0].is_label();
  if (!is_count(measure)) measure.op = Op::sum;
  const auto scaled = [&](const Expr& part, const Expr& all) {
    return word.tag == Tag::percentage ? percent_of(part, all) : make(Op::divide, {part, all});
  };

  const auto narrows_whole = [](const Phrase* p) {
    return p->filter.sort == Filter::Sort::period || p->filter.excludes;
  };
  if (!whole.keys.empty() && std::ranges::all_of(whole.filters, narrows_whole)) {
    require(word.tag == Tag::percentage && !whole.sorted);
    require(!is_count(measure) || !measure.field || measure.field->unique);
    return labelled(Op::derive, query_of(composer, whole),
                    {{"share", make(Op::share, {column(label_of(measure))})}});
  }
  const Clause part = whole;
  std::erase_if(whole.filters, [&](const Phrase* filter) {
    return marks_part(composer, *filter, word, part.filters);
  });
  require(whole.filters.size() < part.filters.size(),
          "it does not say which part of the whole is meant");
  if (whole.keys.empty()) return scaled(query_of(composer, part), query_of(composer, whole));

  // "The percentage escalated by channel" is of each channel's own rows.
  std::vector<const Phrase*> marks = part.filters;
  std::erase_if(marks, [&](const Phrase* p) { return std::ranges::contains(whole.filters, p); });
  const Field* key = whole.keys[0].field;
  require(key && !whole.sorted && whole.context.empty() && is_count(measure) &&
          (!measure.field || measure.field->unique));
  const Expr members = make(Op::members);
  const Expr value = scaled(make(Op::count, {filtered(composer, {}, members, marks, nullptr)}),
                            make(Op::count, {members}));
  return labelled(Op::group, filtered(composer, {}, make(Op::rows), whole.filters, nullptr),
                  {{key->name, key->expr}, {"share", value}}, 1);
}

}  // namespace adduce::reading
