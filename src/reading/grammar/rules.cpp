#include "reading/grammar/rules.hpp"

namespace adduce::reading {
namespace {

/// "3 customers" is left to the clause, so that no rule can lose its number.
bool fits(const Phrase& phrase, Tag tag) {
  return phrase.tag == tag && (phrase.count == 0 || (tag != Tag::field && tag != Tag::noun));
}

}  // namespace

std::vector<const Phrase*> Rules::following(const Phrase& phrase, Tag tag, Gap gap) const {
  constexpr std::size_t longest_gap = 5;
  std::vector<const Phrase*> found;
  for (std::size_t at = phrase.end; at < chart.size() && at <= phrase.end + longest_gap; ++at) {
    const Word& word = chart.word(at);
    const bool joins = tag == Tag::conjunction || tag == Tag::disjunction;
    if (word.follows('?') || word.follows(';') || (word.follows(',') && !joins)) break;
    for (const Phrase* next : chart.starting_at(at)) {
      if (fits(*next, tag)) found.push_back(next);
    }
    const auto& leave = chart.leaves[at];
    if (gap == Gap::none || !leave || (gap == Gap::tight && !leave->glue && !chart.is(at, "money")))
      break;
  }
  return found;
}

std::vector<Match> Rules::find(const std::vector<Tag>& tags, Gap gap) const {
  std::vector<Match> matches;
  for (const Phrase& phrase : chart.phrases()) {
    if (fits(phrase, tags.front())) matches.push_back({{&phrase}});
  }
  for (const Tag tag : std::span(tags).subspan(1)) {
    std::vector<Match> longer;
    for (const Match& match : matches) {
      for (const Phrase* next : following(*match.parts.back(), tag, gap)) {
        longer.emplace_back(match).parts.push_back(next);
      }
    }
    matches = std::move(longer);
  }
  return matches;
}

Phrase& Rules::join(Tag tag, const Match& match, int cost) {
  Phrase joined{.tag = tag, .begin = match[0].begin, .end = match.parts.back()->end, .cost = cost};
  for (const Phrase* part : match.parts) {
    joined.covered |= part->covered;
    joined.cost += part->cost;
    joined.links.insert(part->links.begin(), part->links.end());
    joined.notes.append_range(part->notes);
  }
  return chart.add(std::move(joined));
}

Phrase& Rules::extend(const Match& match, std::size_t head, int cost) {
  Phrase& joined = join(match[head].tag, match, cost);
  static_cast<Meaning&>(joined) = match[head];
  return joined;
}

Phrase& Rules::filter(const Match& match, Filter meaning, int cost) {
  Phrase& joined = join(Tag::filter, match, cost);
  joined.filter = std::move(meaning);
  return joined;
}

void combine(Chart& chart) {
  Rules rules(chart);
  combine_fields(rules);
  combine_picks(rules);
  combine_bounds(rules);
  combine_tests(rules);
  combine_periods(rules);
  combine_filters(rules);
  combine_landmarks(rules);
}

}  // namespace adduce::reading
