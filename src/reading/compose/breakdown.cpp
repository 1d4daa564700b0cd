// Tables: "revenue by region", "the best product in each region", "rank the regions".
#include "reading/build.hpp"
#include "reading/compose/query_builder.hpp"

namespace adduce::reading {

namespace {

/// How many days or months lie from the first of the rows to the last, if `key` is either.
Expr periods_spanned(const Field& key, const Expr& rows) {
  Expr number_of_period;
  if (key.kind == Kind::date) number_of_period = key.expr;
  if (key.expr->op == Op::year_month) {
    const Expr months_before = make(Op::multiply, {make(Op::year, {key.base->expr}), number(12)});
    number_of_period = make(Op::add, {months_before, make(Op::month, {key.base->expr})});
  }
  if (!number_of_period) return nullptr;
  const Expr span = make(Op::subtract, {make(Op::max, {rows, number_of_period}),
                                        make(Op::min, {rows, number_of_period})});
  return make(Op::add, {span, number(1)});
}

}  // namespace

/// The mean, say, of the totals or counts of groups.
Expr Query::over_totals(const Measure& measure, const Field& key, const Expr& rows) const {
  Measure inner = measure;
  inner.op = is_count(measure) ? Op::get : Op::sum;
  // A day with no row is a day all the same, and has no group.
  const Expr periods = measure.op == Op::mean ? periods_spanned(key, rows) : nullptr;
  if (periods && choices_.perhaps(cost::slight))
    return make(Op::divide, {summary_of(composer_, clause_, inner, rows), periods});
  const std::string label = label_of(inner);
  const Expr groups = labelled(
      Op::group, rows,
      {{key.name, key.expr}, {label, summary_of(composer_, clause_, inner, make(Op::members))}}, 1);
  return make(measure.op, {groups, column(label)});
}

Expr Query::with_keys(const Expr& rows) {
  const Key key = clause_.keys.back();
  if (!clause_.rankings.empty()) return ranked_by_key(rows);
  const Measure& first = clause_.asked[0].measure;
  const bool is_per = key.word->tag == Tag::per;
  if (is_per && clause_.keys.size() == 1 && clause_.asked.size() == 1 &&
      (first.op == Op::mean || first.op == Op::median) && !clause_.sorted) {
    if (!key.field || (key.field->unique && !is_count(first)))
      return asked_of({{.op = first.op, .field = first.field}}, rows);
    const bool is_level = !is_count(first) && first.field->is_level();
    const bool is_plain = is_count(first) || first.of_totals || key.word->field;
    if (!is_level && (is_plain || choices_.perhaps(cost::slight)))
      return over_totals(first, *key.field, rows);
  }
  Labelled parts;
  for (const Key& each : clause_.keys) {
    require(each.field != nullptr);
    doubt_unless(!each.field->holds_lists(),
                 "the cells that it would group by hold several things each");
    parts.emplace_back(each.field->name, each.field->expr);
  }
  for (const Mention& asked : clause_.asked) {
    Measure measure = asked.measure;
    // "Orders by region" counts them.
    require(!is_implied_ || asked.phrase);
    measure.counted |=
        asked.is_label() && (is_implied_ || (asked.is_plural() && key.word->tag != Tag::each));
    if (is_implied_) measure.field = nullptr;
    require(!measure.of_totals &&
            (is_count(measure) ? measure.op == Op::get && measure.field != key.field
                               : measure.field != nullptr));
    if (measure.op == Op::get && !is_count(measure) && measure.field->is_measure() &&
        !key.field->unique) {
      measure.op = measure.field->is_level() && !measure.field->is_stock() &&
                           measure.field->expr->op != Op::divide
                       ? choices_.among<Op>({{Op::mean, 0}, {Op::sum, cost::slight}})
                       : Op::sum;
    }
    parts.emplace_back(clause_.change ? "change" : label_of(measure),
                       summary_of(composer_, clause_, measure, make(Op::members)));
  }
  return in_order(labelled(Op::group, rows, parts, clause_.keys.size()), parts.back().first);
}

Expr Query::in_order(Expr table, const std::string& value) const {
  const Field& key = *clause_.keys.front().field;
  const bool is_ordered = (key.base && key.expr->op != Op::weekday) ||
                          (key.is_time() && is_quantity(key.kind)) ||
                          (key.kind == Kind::number && !key.unique);
  if (is_ordered) table = make(Op::sort_up, {table, column(key.name)});
  require(!clause_.change || !clause_.change->from_previous,
          "it does not name the two periods to compare");
  if (!clause_.sorted) return table;
  const bool by_key = clause_.sorted_by && clause_.sorted_by->field == &key;
  require(!clause_.sorted_by || by_key || clause_.sorted_by->field == clause_.asked.back().field());
  const Op direction = clause_.direction.value_or(by_key ? Op::sort_up : Op::sort_down);
  return make(direction == Op::top ? Op::sort_down : direction,
              {is_ordered ? table->input() : table, column(by_key ? key.name : value)});
}

/// "The best product in each region", "the highest price by category", "the highest monthly sales".
Expr Query::ranked_by_key(const Expr& rows) {
  require(clause_.keys.size() == 1 && clause_.rankings.size() == 1 && clause_.keys[0].field &&
          !clause_.sorted && !clause_.change);
  const Key key = clause_.keys[0];
  const Ranking& ranking = clause_.rankings[0];
  const bool is_adjective = key.word->field && key.word->begin > ranking.phrase->begin;
  const bool is_own_subject = !ranking.subject || ranking.subject->field() == key.field;
  if (is_adjective ||
      (key.word->tag == Tag::per && clause_.asked.empty() && choices_.perhaps(cost::slight))) {
    require(is_own_subject && ranking.pick.by && ranking.pick.by->op != Op::mean);
    return answer(rows);
  }
  require(ranking.pick.count == 1 && clause_.asked.size() <= 1 &&
          (clause_.asked.empty() || (!is_own_subject && key.word->tag != Tag::per) || is_implied_));
  clause_.keys.clear();
  const Expr best = answer(make(Op::members));
  clause_.keys = {key};
  const std::string label =
      clause_.asked.empty() ? fmt::format("{} {}", spelling(best->op), label_of(*ranking.pick.by))
                            : label_of(clause_.asked[0].measure);
  return in_order(labelled(Op::group, rows, {{key.field->name, key.field->expr}, {label, best}}, 1),
                  label);
}

/// "Rank the regions by revenue".
Expr Query::sorted_list(const Expr& rows) const {
  require(clause_.rankings.empty() && clause_.asked.size() == 1 && clause_.asked[0].is_label() &&
          !clause_.change);
  require(clause_.sorted_by && !clause_.asked[0].measure.counted,
          "it does not say what to sort by");
  require(clause_.asked[0].field() != nullptr);
  const Field& subject = *clause_.asked[0].field();
  Measure measure =
      subject.names_rows() ? *clause_.sorted_by : settled_over_group(composer_, *clause_.sorted_by);
  const bool rises = !is_count(measure) && measure.field && !measure.field->is_measure();
  const Op unspoken = rises ? Op::sort_up : Op::sort_down;
  const Op direction =
      clause_.direction == Op::top ? unspoken : clause_.direction.value_or(unspoken);
  require(is_count(measure) || measure.field);
  if (subject.names_rows() && !is_count(measure)) {
    return make(Op::get, {make(direction, {rows, order_key(composer_.fields(), *measure.field)}),
                          subject.expr});
  }
  const std::string label = label_of(measure);
  const Expr groups =
      labelled(Op::group, rows,
               {{subject.name, subject.expr},
                {label, summary_of(composer_, clause_, measure, make(Op::members))}},
               1);
  return make(direction, {groups, column(label)});
}

}  // namespace adduce::reading
