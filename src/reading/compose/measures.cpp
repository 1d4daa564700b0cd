// Counts, aggregates and changes.
#include <algorithm>

#include "reading/build.hpp"
#include "reading/compose/query.hpp"

namespace adduce::reading {
namespace {

/// "How many monitors" may be a number of rows, or the total of the column that says how many.
bool counts_by_quantity(const Composer& composer, const Clause& clause, const Measure& measure) {
  const Chart& chart = composer.chart;
  if (!composer.fields().quantity_column() || measure.distinct) return false;
  const bool is_sold = chart.has_word_of("selling");
  if (measure.field && !(is_sold && measure.field->has_word_of("goods"))) return false;
  const auto names_rows = [&](const Phrase& p) {
    const std::string& word = chart.word(p.begin).singular;
    return p.tag == Tag::noun && (lexicon().is("any_row", word) || lexicon().is("event", word));
  };
  const auto is_frequency = [&](const Ranking& r) {
    return r.pick.by_frequency && chart.word(r.phrase->end - 1).text != "popular";
  };
  if (!measure.field && (std::ranges::any_of(chart.phrases(), names_rows) ||
                         std::ranges::any_of(clause.rankings, is_frequency)))
    return false;
  return composer.choices.among<bool>(
      {{false, is_sold && !measure.field ? 2 * cost::decisive : 0}, {true, cost::slight}});
}

Expr count_of(const Composer& composer, const Clause& clause, const Measure& measure,
              const Expr& rows) {
  if (counts_by_quantity(composer, clause, measure))
    return make(Op::sum, {rows, composer.fields().quantity_column()->expr});
  if (!measure.field) return make(Op::count, {rows});
  const Field& field = *measure.field;
  doubt_unless(!field.has_figures || field.is_time() || measure.distinct,
               "the column that it would count holds figures");
  doubt_unless(field.is_identity || !field.holds_lists(),
               "the cells that it would count hold several things each");
  const Expr filled =
      field.complete ? make(Op::count, {rows}) : make(Op::count, {rows, field.expr});
  if (field.unique && !field.base) return filled;
  // Two games may have one name, and "how many north regions" is not asked to be told 1.
  const auto fixes_it = [&](const Phrase* p) {
    return p->filter.field == &field && p->filter.options.size() == 1;
  };
  const bool may_be_rows = field.has_word_of("event") || field.is_sole_name ||
                           field.has_word_of("naming") || field.role == Role::ordinal;
  if (!measure.distinct && std::ranges::any_of(clause.filters, fixes_it) && !field.is_time())
    return filled;
  if (!measure.distinct && may_be_rows && composer.choices.perhaps(cost::slight)) return filled;
  return make(Op::count, {make(Op::distinct, {rows, field.expr})});
}

Expr plain_summary(const Composer& composer, const Clause& clause, const Measure& measure,
                   const Expr& rows) {
  if (is_count(measure)) return count_of(composer, clause, measure, rows);
  require(measure.field && !measure.distinct);
  const Expr& value = measure.field->expr;
  if (measure.op == Op::subtract)
    return make(Op::subtract, {make(Op::max, {rows, value}), make(Op::min, {rows, value})});
  // The rate of several rows is the rate of their totals.
  const bool is_rate =
      value->op == Op::divide &&
      (measure.op == Op::sum || (measure.op == Op::mean && composer.choices.perhaps(cost::slight)));
  if (!is_rate) return make(measure.op, {rows, value});
  const Expr complete = std::ranges::all_of(columns_named(value),
                                            [&](const std::string& name) {
                                              return composer.fields().named(name)->complete;
                                            })
                            ? rows
                            : where(rows, is_filled(value));
  return make(Op::divide, {make(Op::sum, {complete, value->operands[0]}),
                           make(Op::sum, {complete, value->operands[1]})});
}

}  // namespace

bool is_count(const Measure& measure) {
  return measure.counted && !(measure.field && measure.field->is_measure());
}

std::string label_of(const Measure& measure) {
  if (is_count(measure))
    return measure.field && !measure.field->unique ? measure.field->name + " count" : "count";
  if (measure.op == Op::get) return measure.field->name;
  const std::string_view word = measure.op == Op::sum        ? "total"
                                : measure.op == Op::subtract ? "range of"
                                                             : spelling(measure.op);
  return fmt::format("{} {}", word, measure.field->name);
}

Expr summary_of(const Composer& composer, const Clause& clause, const Measure& measure,
                const Expr& rows) {
  if (!clause.change || !clause.change->before)
    return plain_summary(composer, clause, measure, rows);
  const Change& change = *clause.change;
  const Expr before = plain_summary(composer, clause, measure, where(rows, change.before));
  const Expr after = plain_summary(composer, clause, measure, where(rows, change.after));
  const Expr difference = change.op == Op::add ? make(Op::subtract, {after, before})
                                               : make(Op::subtract, {before, after});
  return change.percent ? percent_of(difference, before) : difference;
}

Measure settled_over_group(const Composer& composer, Measure measure) {
  if (measure.op != Op::get || !measure.field || !measure.field->is_measure()) return measure;
  const Field& field = *measure.field;
  const bool is_rate = field.expr->op == Op::divide;
  if (field.is_level() && !is_rate) return measure;
  if (field.is_flow() || composer.choices.among<bool>({{true, 0}, {false, cost::slight}}))
    measure.op = Op::sum;
  return measure;
}

Expr order_key(Fields& fields, const Field& field) {
  if (field.base && is_textual(field.kind)) return field.expr;
  if (is_quantity(field.kind)) return field.expr;
  if (field.amount) return field.amount->expr;
  require(field.has_year || (field.has_month && field.within_a_year));
  if (field.has_year && field.has_day) return fields.part_of(field, Op::date)->expr;
  Expr key;
  for (const auto& [has, part] : {std::pair(field.has_year, Op::year),
                                  {field.has_month, Op::month},
                                  {field.has_day, Op::day}}) {
    const Expr own = make(part, {field.expr});
    if (has) key = key ? make(Op::add, {make(Op::multiply, {key, number(100)}), own}) : own;
  }
  return key;
}

}  // namespace adduce::reading
