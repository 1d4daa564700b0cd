// Puts a clause's filters and rankings in order, and ends with what is asked.
#include <algorithm>

#include "base/text.hpp"
#include "reading/build.hpp"
#include "reading/compose/query_builder.hpp"

namespace adduce::reading {

Expr Query::run() {
  settle_asked();
  require_sense();
  Expr rows = filtered(composer_, clause_, make(Op::rows), early_filters(), subject());
  for (const Mention& mention : clause_.context) rows = narrowed_to(mention, rows);
  if (!clause_.keys.empty()) return with_keys(rows);
  if (clause_.sorted) return sorted_list(rows);
  return answer(rows);
}

/// Whether a filter leaves it just one value.
bool Query::is_fixed(const Field& field) const {
  return std::ranges::any_of(clause_.filters, [&](const Phrase* p) {
    return p->filter.field == &field && p->filter.sort == Filter::Sort::value &&
           p->filter.options.size() == 1;
  });
}

bool Query::has_one_row() const {
  return std::ranges::any_of(clause_.filters, [](const Phrase* p) {
    return p->filter.is_one_row && p->filter.field->names_rows();
  });
}

/// The kind of thing that the clause is about, if it names one.
const Field* Query::subject() const {
  for (const auto* mentions : {&clause_.asked, &clause_.context}) {
    for (const Mention& mention : *mentions) {
      if (mention.is_label()) return mention.field();
    }
  }
  return clause_.keys.size() == 1 ? clause_.keys[0].field : nullptr;
}

void Query::require_sense() const {
  const bool has_landmark = std::ranges::any_of(
      clause_.rankings, [](const Ranking& r) { return r.pick.landmark.has_value(); });
  require(!clause_.adjacent || has_landmark);
  require(!clause_.asked.empty() || !clause_.rankings.empty());
  for (const Ranking& ranking : clause_.rankings)
    require(ranking.phrase->tag != Tag::comparative ||
            (clause_.choice() && clause_.rankings.size() == 1));
  for (const Mention& asked : clause_.asked) {
    const bool is_listed = asked.is_label() && !asked.measure.counted;
    require(!is_listed || !asked.field() || !is_fixed(*asked.field()));
    // "How many acts has Carmen" does not count the rows that are Carmen.
    require(!is_count(asked.measure) || !has_one_row() || !clause_.rankings.empty());
    if (!asked.is_label() || !asked.field() || asked.field()->names_rows()) continue;
    for (const Phrase* filter : clause_.filters) {
      const bool may_mean_all = filter->filter.joined_by_and &&
                                !filter->filter.field->names_rows() &&
                                filter->filter.key() != asked.field();
      doubt_unless(!may_mean_all || !clause_.rankings.empty(),
                   "“and” may mean both of them or either");
    }
  }
  if (clause_.change)
    require(clause_.rankings.size() + clause_.asked.size() <= 2 &&
            (clause_.rankings.empty() || clause_.asked.empty() || clause_.asked[0].is_label()));
}

/// Filters that narrow the rows before any ranking. The rest are kept for afterwards.
std::vector<const Phrase*> Query::early_filters() {
  const auto several =
      std::ranges::find_if(clause_.rankings, [](const Ranking& r) { return r.pick.count > 1; });
  std::vector<const Phrase*> early;
  for (const Phrase* filter : clause_.filters) {
    (several != clause_.rankings.end() && comes_after(*filter, *several) ? late_filters_ : early)
        .push_back(filter);
  }
  return early;
}

/// "How many of the top 10 are French" ranks first; "the top 10 that are French" does not.
bool Query::comes_after(const Phrase& filter, const Ranking& ranking) const {
  const Chart& chart = composer_.chart;
  const bool is_among = chart.is(ranking.phrase->begin - 1, "partitive") ||
                        chart.is(ranking.phrase->begin - 2, "partitive");
  if (filter.begin < ranking.phrase->begin)
    return is_among && filter.filter.sort != Filter::Sort::period &&
           !choices_.perhaps(cost::slight);
  for (std::size_t at = ranking.end; at < filter.end; ++at) {
    const std::string& word = chart.word(at).text;
    if (word == "that" || word == "who" || word == "whose") return false;
    const bool is_verb =
        chart.is(at, "auxiliary") || chart.is(at, "light") || word == "how" || word == "which";
    if (is_verb && is_among) return true;
  }
  return false;
}

/// A column that is only mentioned must add nothing, or nothing but that its cell is filled.
Expr Query::narrowed_to(const Mention& mention, const Expr& rows) const {
  const Field* field = mention.field();
  const auto is_asked = [&](const Mention& asked) { return asked.field() == field; };
  const auto is_ranked = [&](const Ranking& r) {
    return (r.pick.by && r.pick.by->field == field) || (r.subject && r.subject->field() == field);
  };
  const auto is_filtered = [&](const Phrase* p) {
    return p->filter.field == field || (p->filter.field && p->filter.field == field->base);
  };
  require(mention.measure.op == Op::get && !mention.measure.counted && !mention.measure.distinct);
  if (!field || std::ranges::any_of(clause_.asked, is_asked) ||
      std::ranges::any_of(clause_.rankings, is_ranked))
    return rows;
  if (std::ranges::any_of(clause_.filters, is_filtered) ||
      std::ranges::contains(clause_.keys, field, &Key::field))
    return rows;
  const std::string why =
      fmt::format("it is not clear what {} is for",
                  in_quotes(composer_.chart.text(mention.phrase->begin, mention.phrase->end)));
  require(
      mention.is_label() && field->yes.empty() && !field->amount && field->role != Role::ordinal,
      why);
  // "Were sent home" says something of the rows, which a mention alone does not.
  require(field->is_time() || !is_participle(composer_.chart.word(mention.phrase->begin)), why);
  if (!field->names_rows()) {
    const bool aggregates = clause_.asked.empty() || !clause_.asked[0].is_label();
    const bool is_dated =
        field->is_time() && composer_.chart.word(mention.phrase->begin).text.ends_with("ed");
    require(
        (aggregates && mention.is_plural()) || is_dated || (aggregates && is_indefinite(mention)),
        why);
    choices_.charge(cost::loose);
  }
  return !field->complete && choices_.perhaps(cost::slight) ? where(rows, is_filled(field->expr))
                                                            : rows;
}

bool Query::is_indefinite(const Mention& mention) const {
  const std::string& before = composer_.chart.word(mention.phrase->begin - 1).text;
  return before == "a" || before == "an" || before == "any" || before == "single";
}

const Field* Query::subject_of(const Ranking& ranking) const {
  const Filter* choice = clause_.choice();
  const bool is_beside = ranking.subject && ranking.subject->phrase->begin >= ranking.end;
  if (choice && !is_beside && (!choice->joined_by_and || is_implied_)) return choice->key();
  if (!clause_.keys.empty() && !ranking.subject) return clause_.keys.back().field;
  if (is_implied_ && (!ranking.subject || (!is_beside && !clause_.asked[0].phrase) ||
                      clause_.asked[0].phrase == ranking.subject->phrase))
    return clause_.asked[0].field();
  return ranking.subject ? ranking.subject->field() : nullptr;
}

/// Applies the rankings, the widest first, and ends with what is asked.
Expr Query::answer(Expr rows) {
  std::vector<Ranking> rankings = clause_.rankings;
  const auto is_wide = [](const Ranking& r) { return r.pick.count > 1 || r.pick.landmark; };
  std::ranges::stable_partition(rankings, is_wide);
  require(rankings.size() <= 1 ||
          (rankings.size() == 2 && is_wide(rankings[0]) && !is_wide(rankings[1])));
  // "The last before X" is beside it, but "came first before X" is no place in the list.
  const auto is_far_end = [&](Op side, Op end) {
    return rankings.size() == 2 && rankings[0].pick.op == side && rankings[1].pick.op == end;
  };
  require(!is_far_end(Op::previous, Op::first) && !is_far_end(Op::next, Op::last));
  for (const Ranking& ranking : rankings) {
    const Ranked winners = ranked(composer_, clause_, ranking, subject_of(ranking), rows);
    const bool is_last = &ranking == &rankings.back() && late_filters_.empty();
    if (is_last && clause_.asked.empty()) return value_of(winners, ranking);
    const bool is_extreme = winners.rows->op == Op::argmax || winners.rows->op == Op::argmin;
    const bool asks_key = is_extreme && clause_.asked.size() == 1 && clause_.asked[0].field() &&
                          clause_.asked[0].is_label() && !clause_.asked[0].measure.counted &&
                          !winners.groups;
    if (is_last && asks_key && identical(winners.rows->operands[1], clause_.asked[0].field()->expr))
      return value_of({winners.rows, winners.rows->operands[1]}, ranking);
    if (const Expr shown = is_last && winners.groups ? from_groups(winners, ranking) : nullptr)
      return shown;
    rows = rows_of(winners, ranking, rows);
    rows = filtered(composer_, clause_, rows, std::exchange(late_filters_, {}), nullptr);
    has_winner_ = !winners.groups && ranking.pick.count == 1 && rows->op != Op::after &&
                  rows->op != Op::before;
  }
  require(!clause_.change || (clause_.rankings.empty() && !clause_.change->from_previous));
  if (clause_.asked.size() == 1) return asked_of(clause_.asked[0], rows);
  if (const Expr across = across_columns(rows)) return across;
  Labelled parts;
  const bool lists = std::ranges::any_of(
      clause_.asked, [](const Mention& m) { return m.is_label() && !m.measure.counted; });
  for (const Mention& asked : clause_.asked) {
    require(asked.field() || asked.measure.counted);
    require(!lists || has_winner_ || has_one_row() ||
            (asked.measure.op == Op::get && !is_count(asked.measure)));
    parts.emplace_back(label_of(asked.measure), lists && !has_winner_ && !has_one_row()
                                                    ? asked.field()->expr
                                                    : asked_of(asked, rows));
  }
  return lists && !has_winner_ && !has_one_row() ? labelled(Op::select, rows, parts)
                                                 : labelled(Op::record, nullptr, parts);
}

Expr Query::value_of(const Ranked& winners, const Ranking& ranking) {
  require(winners.key != nullptr);
  const Op op = winners.rows->op;
  if (op == Op::argmax || op == Op::argmin)
    return make(op == Op::argmax ? Op::max : Op::min, {winners.rows->input(), winners.key});
  return make(ranking.pick.nth > 1 ? Op::distinct : Op::get, {winners.rows, winners.key});
}

/// The answer, where the table of groups has all that is asked.
Expr Query::from_groups(const Ranked& winners, const Ranking& ranking) const {
  Labelled parts;
  for (const Mention& asked : clause_.asked) {
    const bool is_key =
        asked.field() == winners.groups && asked.is_label() && !asked.measure.counted;
    const bool is_value = ranking.pick.by && winners.key &&
                          asked.field() == ranking.pick.by->field &&
                          is_count(asked.measure) == is_count(*ranking.pick.by);
    if (is_value && clause_.asked.size() == 1 && ranking.pick.count > 1 &&
        asked.measure.op != Op::get)
      return make(asked.measure.op, {winners.rows, winners.key});
    if (!is_key && !(is_value && clause_.asked.size() > 1)) return nullptr;
    const Expr part = is_key ? column(winners.groups->name) : winners.key;
    parts.emplace_back(part->name, part);
  }
  return parts.size() == 1 ? make(Op::get, {winners.rows, parts[0].second})
                           : labelled(Op::select, winners.rows, parts);
}

Expr Query::rows_of(const Ranked& winners, const Ranking& ranking, const Expr& rows) const {
  if (winners.groups) {
    require(!clause_.change);
    const bool asks_label = clause_.asked[0].is_label() && !clause_.asked[0].measure.counted;
    doubt_unless(!asks_label || !(winners.groups->is_time() || winners.groups->base),
                 "it may rank whole periods, or each thing's part of them");
    // With "=", a tie abstains where "in" would add the winners together.
    const Expr keys = make(Op::get, {winners.rows, column(winners.groups->name)});
    return where(rows,
                 make(ranking.pick.count > 1 ? Op::in : Op::equal, {winners.groups->expr, keys}));
  }
  return winners.rows;
}

Expr query_of(const Composer& composer, Clause clause) {
  return Query(composer, std::move(clause)).run();
}

}  // namespace adduce::reading
