// Decides which mention is asked for, which is ranked, and which is a ranking's measure.
#include <algorithm>

#include "reading/compose/gatherer.hpp"

namespace adduce::reading {

/// Operator words with no column after them.
void Gatherer::finish_operators() {
  require(!binder_ && !adds_part_ && also_.empty());
  require(clause_.change.has_value() == says_change_ && (clause_.change || !before_));
  if (clause_.change) finish_change(*clause_.change);
  if (!is_pending()) return;
  const Measure left = std::exchange(pending_, {});
  if (is_awaited() && left.counted) {
    clause_.rankings.back().pick.by = Measure{.counted = true};
  } else if (left.counted) {
    // "How many are in the north?" counts rows.
    require(mentions_.empty() &&
            (left.op == Op::get || left.op == Op::sum || !clause_.keys.empty()) && !left.distinct);
    add_mention({{.op = left.op == Op::sum ? Op::get : left.op, .counted = true}});
  } else if (!left.distinct && (!mentions_.empty() || !clause_.rankings.empty())) {
    // "How many goals did they score in total?"
    const bool is_for_ranking = !clause_.rankings.empty() && clause_.rankings.back().pick.by;
    require(is_for_ranking || !mentions_.empty());
    Measure& last = is_for_ranking ? *clause_.rankings.back().pick.by : mentions_.front().measure;
    require((last.op == Op::get || last.op == left.op) && (is_amount(last.field) || last.counted));
    if (is_amount(last.field) || left.op != Op::sum) last.op = left.op;
  } else {
    // "The average age over 50" is of the ages that it tests.
    require(!left.distinct && clause_.filters.size() == 1 &&
            clause_.filters[0]->filter.sort == Filter::Sort::test);
    const Phrase* test = clause_.filters[0];
    require(test->filter.field && test->filter.test->measure.op == Op::get &&
            phrases_.back() == test);
    add_mention({{.op = left.op, .field = test->filter.field}, test});
  }
}

void Gatherer::finish_change(Change& change) {
  change.before = before_;
  change.after = after_;
  require(change.from_previous != (before_ != nullptr),
          "it does not say between which two periods the change is");
  if (may_be_percent_ && !change.percent) change.percent = choices_.perhaps(cost::slight);
}

void Gatherer::bind_rankings() {
  for (Ranking& ranking : clause_.rankings) {
    Pick& pick = ranking.pick;
    // "Where was revenue highest?" and "the largest country in area" name the measure apart.
    const auto is_measure = [](const Mention& mention) {
      return is_amount(mention.field()) ||
             (mention.field() && mention.field()->role == Role::ordinal);
    };
    const auto apart = std::ranges::find_last_if(mentions_, is_measure).begin();
    const bool is_asked = apart == mentions_.begin() && !late_ && clause_.has_question_word &&
                          (clause_.asks == Tag::what || clause_.asks == Tag::how_many) &&
                          mentions_.size() > 1;
    const bool ends_question = phrases_.back() == ranking.phrase || late_ || pick.op == Op::argmax;
    if (ranks(pick) && !pick.by && apart != mentions_.end() && !is_asked && ends_question &&
        parts_.empty()) {
      pick.by = apart->measure;
      mentions_.erase(apart);
    }
    if (!pick.by && counts(pick)) {
      pick.by = Measure{.counted = true};
      if (leaves_out_an_amount()) choices_.charge(3 * cost::decisive);
    }
    bind_subject(ranking);
  }
  if (!outer_) return;
  require(clause_.rankings.size() == 1 && clause_.rankings[0].pick.by &&
          clause_.rankings[0].pick.count > 1 && measure_is_plural_ == clause_.rankings[0].leads);
  mentions_.insert(mentions_.begin(),
                   {{.op = outer_->op, .field = clause_.rankings[0].pick.by->field}});
}

/// "Who spent the most" is not after a count of rows.
bool Gatherer::leaves_out_an_amount() const {
  return std::ranges::any_of(chart_.phrases(), [&](const Phrase& other) {
    const auto takes_it = [&](const Phrase* used) { return (used->covered & other.covered).any(); };
    return other.tag == Tag::field && is_amount(other.field) &&
           other.field != chart_.fields().quantity_column() &&
           std::ranges::none_of(phrases_, takes_it);
  });
}

/// What is ranked stands just after the ranking, as in "top 3 customers", or else before it.
void Gatherer::bind_subject(Ranking& ranking) {
  for (const Mention& mention : mentions_) {
    if (!mention.phrase || !mention.is_label() ||
        (mention.measure.counted && ranking.pick.count == 1))
      continue;
    const bool is_beside = is_just_after(ranking, *mention.phrase);
    if (is_beside || mention.phrase->end <= ranking.phrase->begin || !ranking.subject)
      ranking.subject = mention;
    if (is_beside) break;
  }
  if (ranking.subject && ranking.subject->phrase->count > 0) {
    require(ranking.pick.count == 1 && ranking.pick.nth == 1);
    ranking.pick.count = ranking.subject->phrase->count;
  }
  const Phrase* subject = ranking.subject ? ranking.subject->phrase : nullptr;
  const bool is_plural =
      subject && subject->plural && is_just_after(ranking, *subject) && !ranking.pick.landmark;
  if (is_plural && ranking.pick.count == 1)
    reject(fmt::format("{} does not say how many", quoted(*ranking.phrase)));
}

/// Only filters may lie between: "the largest French city".
bool Gatherer::is_just_after(const Ranking& ranking, const Phrase& phrase) const {
  std::size_t end = ranking.end;
  for (const Phrase* between : phrases_) {
    const bool is_minor = between->tag == Tag::filter || between->tag == Tag::single;
    if (between->begin == end && is_minor) end = between->end;
  }
  const bool is_verb = end + 1 == phrase.begin && chart_.word(end).text.ends_with("ing");
  return end == phrase.begin || is_verb;
}

void Gatherer::sort_mentions() {
  std::size_t first = 0;
  for (std::size_t i = 0; i < mentions_.size(); ++i) {
    if (late_ && mentions_[i].phrase == late_) first = i;
  }
  // "Customer revenue", "the team's points": the last of a run of nouns is its head.
  while (first + 1 < mentions_.size() && is_modifier(mentions_[first], mentions_[first + 1]))
    ++first;
  // "For each of the teams, what are the points?"
  const bool asks_elsewhere =
      clause_.asks == Tag::who || clause_.asks == Tag::when || clause_.asks == Tag::where;
  const auto is_value_asked = [&](const Ranking& ranking) {
    const bool has_subject_beside =
        ranking.subject && is_just_after(ranking, *ranking.subject->phrase);
    // "The latest balance" ranks by one column and asks for another.
    const bool asks_next = ranking.phrase->field && !mentions_.empty() && mentions_[0].phrase &&
                           is_just_after(ranking, *mentions_[0].phrase);
    return ranking.leads && !asks_next && ranking.pick.by && !ranking.pick.by_frequency &&
           !has_subject_beside && !late_ && !outer_ && !clause_.choice();
  };
  // "Which has the largest area in the north" does not ask for what comes after its verb.
  const bool has_no_subject = chart_.word(0).text == "which" &&
                              (chart_.is(1, "having") || chart_.is(1, "auxiliary")) &&
                              !clause_.rankings.empty() && !clause_.rankings[0].subject;
  const bool is_implied =
      asks_elsewhere || has_no_subject || std::ranges::any_of(clause_.rankings, is_value_asked);
  for (std::size_t i = 0; i < mentions_.size(); ++i) {
    const bool is_asked = (i == first && !is_implied) || std::ranges::contains(parts_, i);
    require(!(is_implied && std::ranges::contains(parts_, i)));
    const Mention& mention = mentions_[i];
    const auto is_its_subject = [&](const Ranking& r) {
      return r.subject && r.subject->phrase == mention.phrase;
    };
    require(!mention.phrase || mention.phrase->count == 0 ||
            std::ranges::any_of(clause_.rankings, is_its_subject));
    (is_asked ? clause_.asked : clause_.context).push_back(mention);
  }
}

bool Gatherer::is_modifier(const Mention& first, Mention& second) const {
  if (!first.phrase || !second.phrase || first.measure.counted || is_amount(first.field()) ||
      !parts_.empty())
    return false;
  const bool is_owner = chart_.word(first.phrase->end).text == "'s";
  const bool is_compound = first.phrase->end == second.phrase->begin && !first.is_plural() &&
                           !chart_.word(second.phrase->begin).text.ends_with("ed") &&
                           (!first.field() || chart_.word(first.phrase->begin - 1).text != "which");
  return (is_owner || is_compound) && first.measure.op == Op::get;
}

}  // namespace adduce::reading
