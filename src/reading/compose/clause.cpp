// Reads phrases from left to right, binding each operator word to the column that follows it.
#include "reading/compose/clause.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "reading/build.hpp"

namespace adduce::reading {
namespace {

bool is_amount(const Field* field) { return field && field->is_measure(); }

/// "Most" and "fewest" rank by a count, where "largest" needs something to be large in.
bool counts(const Pick& pick) { return pick.adjective && lexicon().is("counting", pick.adjective->plain); }

bool ranks(const Pick& pick) { return pick.op == Op::argmax || pick.op == Op::top || pick.op == Op::bottom; }

class Gatherer {
 public:
  Gatherer(const Chart& chart, Phrases phrases, Choices& choices) : chart_(chart), phrases_(phrases), choices_(choices) {}

  Clause run() && {
    for (at_ = 0; at_ < phrases_.size(); ++at_) take(*phrases_[at_]);
    finish_operators();
    bind_rankings();
    sort_mentions();
    return std::move(clause_);
  }

 private:
  const Phrase* ahead(std::size_t steps = 1) const { return at_ + steps < phrases_.size() ? phrases_[at_ + steps] : nullptr; }
  bool is_ahead(Tag tag, std::size_t steps = 1) const { return ahead(steps) && ahead(steps)->tag == tag; }
  const Phrase* behind() const { return at_ > 0 ? phrases_[at_ - 1] : nullptr; }
  bool is_pending() const { return pending_.op != Op::get || pending_.counted || pending_.distinct; }
  std::string quoted(const Phrase& phrase) const { return in_quotes(chart_.text(phrase.begin, phrase.end)); }

  void take(const Phrase& phrase) {
    switch (phrase.tag) {
      case Tag::what: case Tag::who: case Tag::when: case Tag::where: case Tag::how_many: case Tag::how_much:
        return take_question_word(phrase);
      case Tag::aggregate: return take_aggregate(phrase.op);
      case Tag::number_of: pending_.counted = true; return;
      case Tag::tally: return take_tally();
      case Tag::distinct: pending_.distinct = true; return;
      case Tag::field: case Tag::noun: return take_mention(phrase);
      case Tag::filter: return take_filter(phrase);
      case Tag::pick: case Tag::comparative: return take_pick(phrase);
      case Tag::by: case Tag::each: case Tag::per: return take_binder(phrase);
      case Tag::conjunction: return take_conjunction();
      case Tag::single: clause_.single = true; return require(is_ahead(Tag::field) || is_ahead(Tag::noun));
      case Tag::adjacent: clause_.adjacent = true; return;
      case Tag::sort: clause_.sorted = true; return take_sort_word(phrase);
      case Tag::direction: clause_.sorted = true; clause_.direction = phrase.op; return;
      case Tag::change: case Tag::percentage: case Tag::from_previous: return take_change(phrase);
      case Tag::from: case Tag::between: return take_contrast(phrase);
      default: reject();
    }
  }

  void take_question_word(const Phrase& phrase) {
    const bool leads = mentions_.empty() && clause_.rankings.empty() && !is_pending();
    const bool adds_part = behind() && behind()->tag == Tag::conjunction;
    // "Revenue was highest in which region?" asks last.
    const bool asks_late = !leads && !adds_part && !clause_.has_question_word && phrase.tag == Tag::what && is_ahead(Tag::field) && ahead()->begin == phrase.end && chart_.is(phrase.begin - 1, "filler");
    require(!binder_);
    require(adds_part || asks_late || (leads && clause_.asks == Tag::what));
    if (asks_late) late_ = ahead();
    if (!adds_part) clause_.asks = phrase.tag;
    require(!adds_part || phrase.tag == Tag::what || phrase.tag == Tag::how_many);
    clause_.has_question_word = true;
    pending_.counted = phrase.tag == Tag::how_many;
    if (phrase.field) mentions_.push_back({{.field = phrase.field}, &phrase});
  }

  void take_aggregate(Op op) {
    if (pending_.op == Op::get || pending_.op == op) {
      pending_.op = op;
      return;
    }
    require(op == Op::sum && (pending_.op == Op::mean || pending_.op == Op::median));
    pending_.of_totals = true;
  }

  /// "Order count by region".
  void take_tally() {
    if (!mentions_.empty() && mentions_.back().phrase == behind() && mentions_.back().is_label()) {
      mentions_.back().measure.counted = true;
    } else {
      require(!is_ahead(Tag::field));
      pending_.counted = true;
    }
  }

  void take_sort_word(const Phrase& phrase) {
    if (chart_.word(phrase.begin).text.starts_with("rank")) clause_.direction = clause_.direction.value_or(Op::top);
    if (!mentions_.empty() && !is_ahead(Tag::by) && is_ahead(Tag::field)) binder_ = &phrase;
  }

  void take_binder(const Phrase& phrase) {
    require(!binder_);
    if (phrase.field) return clause_.keys.push_back({phrase.field, &phrase});
    binder_ = &phrase;
    // "How many per region" counts rows.
    if (pending_.counted && mentions_.empty()) add_mention({std::exchange(pending_, {})});
  }

  void take_filter(const Phrase& phrase) {
    require(!binder_ || is_pending() || binder_->tag == Tag::by);
    const bool follows_and = behind() && behind()->tag == Tag::conjunction && at_ > 1;
    // "Not in the north and the south" may deny one or both.
    require(!(follows_and && phrases_[at_ - 2]->filter.denied && phrase.filter.sort == Filter::Sort::value));
    // In "more than 5 customers" the number counts customers, whatever came before it.
    const bool ends_in_number = chart_.word(phrase.end - 1).is_number() && phrase.filter.sort == Filter::Sort::test;
    require(!(ends_in_number && ahead() && ahead()->begin == phrase.end && ahead()->plural && !is_ahead(Tag::filter) && !chart_.word(phrase.end).follows(',')));
    // "Which two episodes" puts no number on anything that was mentioned before.
    require(!(phrase.filter.test && !phrase.filter.condition && clause_.has_question_word && mentions_.empty() && clause_.asks != Tag::who));
    // Two halves of a name are not two filters.
    const Phrase* last = behind();
    const bool touches = last && last->tag == Tag::filter && last->end == phrase.begin && !chart_.word(phrase.begin).follows(',');
    require(!(touches && last->text == "partial" && phrase.text == "partial"));
    if (phrase.filter.side_by_side) clause_.keys.push_back({phrase.filter.part ? phrase.filter.part : phrase.filter.field, &phrase});
    clause_.filters.push_back(&phrase);
  }

  void take_pick(const Phrase& phrase) {
    require(!binder_);
    if (pending_.counted && mentions_.empty()) add_mention({std::exchange(pending_, {})});
    // "The average of the top 5 scores" keeps its aggregate for later.
    if (is_pending()) outer_ = std::exchange(pending_, {});
    clause_.rankings.push_back({.pick = phrase.pick, .phrase = &phrase, .end = phrase.end, .leads = mentions_.empty()});
  }

  void take_conjunction() {
    require(behind() && ahead() && !binder_);
    if (behind()->tag == Tag::filter && is_ahead(Tag::filter)) return;
    if (!clause_.keys.empty() && behind()->field == clause_.keys.back().field && is_ahead(Tag::field) && !is_amount(ahead()->field)) {
      binder_ = clause_.keys.back().word;
      return;
    }
    // "The mean and the median price".
    if (behind()->tag == Tag::aggregate && is_ahead(Tag::aggregate)) return also_.push_back(std::exchange(pending_, {}).op);
    require(!mentions_.empty() && !is_ahead(Tag::filter) && !is_pending());
    adds_part_ = true;
    // A part with filters or a ranking of its own is another question.
    const auto narrows = [](const Phrase* p) { return p->tag == Tag::filter || p->tag == Tag::pick; };
    const bool is_beside = behind() == mentions_.back().phrase && std::ranges::none_of(phrases_.first(at_), narrows);
    require(is_beside || std::ranges::none_of(phrases_.subspan(at_), narrows), "it asks several things about different rows");
  }

  void take_change(const Phrase& phrase) {
    Change& change = clause_.change ? *clause_.change : clause_.change.emplace();
    if (phrase.tag == Tag::change) change.op = phrase.op;
    // "The average increase" is not the increase of the average.
    require(pending_.op == Op::get || pending_.op == Op::sum);
    // "The percentage of voters fell" is not a fall in percent.
    require(phrase.tag != Tag::percentage || is_ahead(Tag::change) || chart_.word(phrase.begin - 1).text == "what" || chart_.word(phrase.begin - 1).text == "in");
    change.percent |= phrase.tag == Tag::percentage || chart_.word(phrase.end - 1).text == "rate";
    change.from_previous |= phrase.tag == Tag::from_previous;
    says_change_ |= phrase.tag == Tag::change;
    // "Growth" is as often a percentage as an amount.
    if (chart_.word(phrase.begin).text == "growth" && phrase.end == phrase.begin + 1) may_be_percent_ = true;
  }

  void take_contrast(const Phrase& opening) {
    require(!before_ && is_ahead(Tag::filter) && is_ahead(opening.tag == Tag::from ? Tag::to : Tag::conjunction, 2) && is_ahead(Tag::filter, 3));
    const Filter& from = ahead()->filter;
    const Filter& to = ahead(3)->filter;
    require(from.field == to.field && from.options.size() == 1 && to.options.size() == 1);
    before_ = from.condition;
    after_ = to.condition;
    at_ += 3;
  }

  void take_mention(const Phrase& phrase) {
    // In "average order value" the aggregate waits for the head of the compound.
    const bool is_modifier = !is_amount(phrase.field) && !phrase.plural && is_ahead(Tag::field) && ahead()->begin == phrase.end && is_amount(ahead()->field) && !binder_;
    Mention mention{is_modifier && pending_.op != Op::get ? Measure{} : std::exchange(pending_, {}), &phrase};
    Measure& measure = mention.measure;
    // "Remote employees" are those whose cell says yes.
    require(!(phrase.field && !phrase.field->yes.empty() && (is_ahead(Tag::field) || is_ahead(Tag::noun)) && ahead()->begin == phrase.end));
    // A run of columns is added up or averaged, as the question says.
    require(phrase.op == Op::literal || phrase.op == measure.op);
    require(!(is_amount(phrase.field) && behind() && behind()->tag == Tag::field && is_amount(behind()->field) && behind()->end == phrase.begin && !chart_.word(phrase.begin).follows(',')));
    measure.field = phrase.field;
    if (phrase.field && phrase.field->amount && (measure.op != Op::get || measure.counted || is_awaited())) {
      require(!measure.distinct);
      measure.field = phrase.field->amount;
    }
    // "Total orders" counts them.
    if (measure.op == Op::sum && !is_amount(measure.field) && (phrase.plural || measure.counted)) measure = {.field = measure.field, .counted = true, .distinct = measure.distinct};
    require(!measure.counted || is_amount(measure.field) || phrase.plural || !is_participle(chart_.word(phrase.begin)));
    if (const Phrase* binder = std::exchange(binder_, nullptr)) return bind(*binder, mention);
    if (is_awaited() && ranks_by(clause_.rankings.back(), mention)) return;
    if (outer_ && is_amount(measure.field) && measure.op == Op::get) measure.op = std::exchange(outer_, {})->op;
    add_mention(mention);
  }

  void add_mention(const Mention& mention) {
    if (std::exchange(adds_part_, false)) parts_.push_back(mentions_.size());
    for (const Op op : std::exchange(also_, {})) {
      mentions_.push_back({{.op = op, .field = mention.field()}, mention.phrase});
      parts_.push_back(mentions_.size());
    }
    mentions_.push_back(mention);
    // "The total revenue and cost" asks for two totals.
    if (parts_.empty() || parts_.back() + 1 != mentions_.size() || parts_.back() == 0) return;
    const Mention& first = mentions_[parts_.back() - 1];
    const bool is_beside = first.phrase && mention.phrase && first.phrase->end + 1 == mention.phrase->begin;
    if (is_beside && mention.measure.op == Op::get && is_amount(mention.field())) mentions_.back().measure.op = first.measure.op;
  }

  /// Whether a ranking with no measure comes before this mention, with no other between.
  bool is_awaited() const {
    if (clause_.rankings.empty()) return false;
    const Ranking& last = clause_.rankings.back();
    const bool is_fresh = mentions_.empty() || !mentions_.back().phrase || mentions_.back().phrase->begin < last.phrase->begin;
    return ranks(last.pick) && !last.pick.by && is_fresh;
  }

  bool ranks_by(Ranking& ranking, Mention mention) {
    const Field* field = mention.field();
    const bool is_next = mention.phrase->begin == ranking.end;
    const bool has_order = field && (field->role == Role::ordinal || ((field->is_time() || field->base || field->role == Role::id || field->kind == Kind::time) && !mention.is_plural() && !counts(ranking.pick) && ranking.pick.adjective && is_next));
    if (mention.is_label() && !mention.measure.counted && !has_order) {
      // "Most of the orders" is no superlative, and "the most of any team" does not count teams.
      if (!counts(ranking.pick) || !mention.is_plural() || chart_.is(ranking.end, "glue")) return false;
      mention.measure.counted = true;
    }
    mention.measure.counted |= counts(ranking.pick) && is_amount(field);
    ranking.pick.by = mention.measure;
    ranking.end = mention.phrase->end;
    measure_is_plural_ = mention.is_plural();
    return true;
  }

  void bind(const Phrase& binder, const Mention& mention) {
    const bool is_key = mention.is_label() && !mention.measure.counted;
    const bool orders = binder.tag == Tag::by || binder.tag == Tag::sort;
    const bool may_order = orders && (!is_key || (mention.field() && mention.field()->role == Role::ordinal));
    if (may_order && !clause_.rankings.empty() && !clause_.rankings.back().pick.by) {
      clause_.rankings.back().pick.by = mention.measure;
    } else if (orders && clause_.sorted && !clause_.sorted_by && (phrases_[at_ - 1] == &binder || !is_key) && follows_sort_word(binder)) {
      clause_.sorted_by = mention.measure;
    } else {
      require(is_key && mention.phrase->count == 0 && (mention.field() || binder.tag != Tag::by));
      // "Won by players" names who did it, and asks for no breakdown.
      require(!(binder.tag == Tag::by && (mention.is_plural() || binder.end < mention.phrase->begin) && is_participle(chart_.word(binder.begin - 1))));
      clause_.keys.push_back({mention.field(), &binder});
    }
  }

  bool follows_sort_word(const Phrase& binder) const {
    const auto sorts = [&](const Phrase* p) { return (p->tag == Tag::sort || p->tag == Tag::direction) && p->begin <= binder.begin; };
    return std::ranges::any_of(phrases_, sorts);
  }

  /// Operator words with no column after them.
  void finish_operators() {
    require(!binder_ && !adds_part_ && also_.empty());
    require(clause_.change.has_value() == says_change_ && (clause_.change || !before_));
    if (clause_.change) finish_change(*clause_.change);
    if (!is_pending()) return;
    const Measure left = std::exchange(pending_, {});
    if (is_awaited() && left.counted) {
      clause_.rankings.back().pick.by = Measure{.counted = true};
    } else if (left.counted) {
      // "How many are in the north?" counts rows.
      require(mentions_.empty() && (left.op == Op::get || left.op == Op::sum || !clause_.keys.empty()) && !left.distinct);
      add_mention({{.op = left.op == Op::sum ? Op::get : left.op, .counted = true}});
    } else if (!left.distinct && (!mentions_.empty() || !clause_.rankings.empty())) {
      // "How many goals did they score in total?"
      const bool is_for_ranking = !clause_.rankings.empty() && clause_.rankings.back().pick.by;
      require(is_for_ranking || !mentions_.empty());
      Measure& last = is_for_ranking ? *clause_.rankings.back().pick.by : mentions_.front().measure;
      require((last.op == Op::get || last.op == left.op) && (is_amount(last.field) || last.counted));
      if (is_amount(last.field) || left.op != Op::sum) last.op = left.op;
    } else {
      reject();
    }
  }

  void finish_change(Change& change) {
    change.before = before_;
    change.after = after_;
    require(change.from_previous != (before_ != nullptr), "it does not say between which two periods the change is");
    if (may_be_percent_ && !change.percent) change.percent = choices_.perhaps(cost::slight);
  }

  void bind_rankings() {
    for (Ranking& ranking : clause_.rankings) {
      Pick& pick = ranking.pick;
      // "Where was revenue highest?" and "the largest country in area" name the measure apart.
      const auto is_measure = [](const Mention& mention) { return is_amount(mention.field()) || (mention.field() && mention.field()->role == Role::ordinal); };
      const auto apart = std::ranges::find_last_if(mentions_, is_measure).begin();
      const bool is_asked = apart == mentions_.begin() && !late_ && clause_.has_question_word && (clause_.asks == Tag::what || clause_.asks == Tag::how_many) && mentions_.size() > 1;
      const bool ends_question = phrases_.back() == ranking.phrase || late_ || pick.op == Op::argmax;
      if (ranks(pick) && !pick.by && apart != mentions_.end() && !is_asked && ends_question && parts_.empty()) {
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
    require(clause_.rankings.size() == 1 && clause_.rankings[0].pick.by && clause_.rankings[0].pick.count > 1 && measure_is_plural_ == clause_.rankings[0].leads);
    mentions_.insert(mentions_.begin(), {{.op = outer_->op, .field = clause_.rankings[0].pick.by->field}});
  }

  /// "Who spent the most" is not after a count of rows.
  bool leaves_out_an_amount() const {
    return std::ranges::any_of(chart_.phrases(), [&](const Phrase& other) {
      const auto takes_it = [&](const Phrase* used) { return (used->covered & other.covered).any(); };
      return other.tag == Tag::field && is_amount(other.field) && other.field != chart_.fields().quantity_column() && std::ranges::none_of(phrases_, takes_it);
    });
  }

  /// What is ranked stands just after the ranking, as in "top 3 customers", or else before it.
  void bind_subject(Ranking& ranking) {
    for (const Mention& mention : mentions_) {
      if (!mention.phrase || !mention.is_label() || (mention.measure.counted && ranking.pick.count == 1)) continue;
      const bool is_beside = is_just_after(ranking, *mention.phrase);
      if (is_beside || mention.phrase->end <= ranking.phrase->begin || !ranking.subject) ranking.subject = mention;
      if (is_beside) break;
    }
    if (ranking.subject && ranking.subject->phrase->count > 0) {
      require(ranking.pick.count == 1 && ranking.pick.nth == 1);
      ranking.pick.count = ranking.subject->phrase->count;
    }
    const Phrase* subject = ranking.subject ? ranking.subject->phrase : nullptr;
    const bool is_plural = subject && subject->plural && is_just_after(ranking, *subject) && !ranking.pick.landmark;
    if (is_plural && ranking.pick.count == 1) reject(fmt::format("{} does not say how many", quoted(*ranking.phrase)));
  }

  /// Only filters may lie between: "the largest French city".
  bool is_just_after(const Ranking& ranking, const Phrase& phrase) const {
    std::size_t end = ranking.end;
    for (const Phrase* between : phrases_) {
      const bool is_minor = between->tag == Tag::filter || between->tag == Tag::single;
      if (between->begin == end && is_minor) end = between->end;
    }
    const bool is_verb = end + 1 == phrase.begin && chart_.word(end).text.ends_with("ing");
    return end == phrase.begin || is_verb;
  }

  void sort_mentions() {
    std::size_t first = 0;
    for (std::size_t i = 0; i < mentions_.size(); ++i) {
      if (late_ && mentions_[i].phrase == late_) first = i;
    }
    // "Customer revenue", "the team's points": the last of a run of nouns is its head.
    while (first + 1 < mentions_.size() && is_modifier(mentions_[first], mentions_[first + 1])) ++first;
    // "For each of the teams, what are the points?"
    const bool asks_elsewhere = clause_.asks == Tag::who || clause_.asks == Tag::when || clause_.asks == Tag::where;
    const auto is_value_asked = [&](const Ranking& ranking) {
      const bool has_subject_beside = ranking.subject && is_just_after(ranking, *ranking.subject->phrase);
      return ranking.leads && ranking.pick.by && !ranking.pick.by_frequency && !has_subject_beside && !late_ && !outer_ && !clause_.choice();
    };
    // "Which has the largest area in the north" does not ask for what comes after its verb.
    const bool has_no_subject = chart_.word(0).text == "which" && (chart_.is(1, "having") || chart_.is(1, "auxiliary")) && !clause_.rankings.empty() && !clause_.rankings[0].subject;
    const bool is_implied = asks_elsewhere || has_no_subject || std::ranges::any_of(clause_.rankings, is_value_asked);
    for (std::size_t i = 0; i < mentions_.size(); ++i) {
      const bool is_asked = (i == first && !is_implied) || std::ranges::contains(parts_, i);
      require(!(is_implied && std::ranges::contains(parts_, i)));
      const Mention& mention = mentions_[i];
      const auto is_its_subject = [&](const Ranking& r) { return r.subject && r.subject->phrase == mention.phrase; };
      require(!mention.phrase || mention.phrase->count == 0 || std::ranges::any_of(clause_.rankings, is_its_subject));
      (is_asked ? clause_.asked : clause_.context).push_back(mention);
    }
  }

  bool is_modifier(const Mention& first, Mention& second) const {
    if (!first.phrase || !second.phrase || first.measure.counted || is_amount(first.field()) || !parts_.empty()) return false;
    const bool is_owner = chart_.word(first.phrase->end).text == "'s";
    const bool is_compound = first.phrase->end == second.phrase->begin && !first.is_plural() && !chart_.word(second.phrase->begin).text.ends_with("ed") && chart_.word(first.phrase->begin - 1).text != "which";
    return (is_owner || is_compound) && first.measure.op == Op::get;
  }

  const Chart& chart_;
  Phrases phrases_;
  Choices& choices_;
  Clause clause_;
  std::size_t at_ = 0;
  Measure pending_;                ///< Operator words that wait for their column.
  std::optional<Measure> outer_;   ///< Those that came before a ranking.
  std::vector<Op> also_;           ///< Other aggregates that wait for the same column.
  const Phrase* binder_ = nullptr;  ///< A "by" or an "each" that waits.
  const Phrase* late_ = nullptr;    ///< What is asked, where that does not come first.
  std::vector<Mention> mentions_;
  std::vector<std::size_t> parts_;  ///< The mentions that follow an "and".
  bool adds_part_ = false;
  bool measure_is_plural_ = false;
  bool says_change_ = false;
  bool may_be_percent_ = false;
  Expr before_;
  Expr after_;
};

}  // namespace

const Filter* Clause::choice() const {
  const auto offers = [](const Phrase* p) { return p->filter.options.size() > 1 && (p->filter.part || p->filter.sort == Filter::Sort::value); };
  const auto found = std::ranges::find_if(filters, offers);
  return found == filters.end() ? nullptr : &(*found)->filter;
}

Clause gather(const Chart& chart, Phrases phrases, Choices& choices) { return Gatherer(chart, phrases, choices).run(); }

}  // namespace adduce::reading
