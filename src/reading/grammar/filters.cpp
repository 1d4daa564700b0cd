// Filters on values, and what joins filters or turns them round: "or", "not", "excluding".
#include <algorithm>
#include <ranges>

#include "reading/build.hpp"
#include "reading/grammar/amounts.hpp"
#include "reading/grammar/rules.hpp"

namespace adduce::reading {
namespace {

bool is_option(const Filter& filter) { return !filter.options.empty() && !filter.denied; }

/// "The region North", "the North region".
void combine_named_values(Rules& rules) {
  for (const auto& [tags, head] :
       {std::pair(std::vector{Tag::field, Tag::filter}, 1U), {{Tag::filter, Tag::field}, 0U}}) {
    for (const Match& m : rules.find(tags, Gap::loose)) {
      const Filter& value = m[head].filter;
      const auto is_glue = [&](std::size_t at) {
        return rules.chart.is(at, "glue") || (head == 1 && rules.chart.word(at).text == "by");
      };
      if (!std::ranges::all_of(std::views::iota(m[0].end, m[1].begin), is_glue)) continue;
      if (value.sort != Filter::Sort::value || value.named || value.field != m[1 - head].field)
        continue;
      rules.extend(m, head, -cost::decisive).filter.named = true;
    }
  }
}

Expr union_of(const std::vector<Expr>& options) {
  std::vector<Expr> members = {options[0]->input()};
  for (const Expr& option : options) {
    const bool lists = option->op == Op::equal || option->op == Op::in;
    if (!lists || !identical(option->input(), members[0])) {
      return *std::ranges::fold_left_first(
          options, [](const Expr& a, const Expr& b) { return make(Op::either, {a, b}); });
    }
    members.append_range(std::span(option->operands).subspan(1));
  }
  return make(Op::in, std::move(members));
}

void add_union(Rules& rules, const Match& match, const Filter& more, bool by_and,
               bool side_by_side = false) {
  const Filter& list = match[0].filter;
  if (!is_option(list) || !is_option(more) || more.options.size() > 1 || list.field != more.field)
    return;
  if (identical(list.options.back(), more.options[0])) return;
  // A cell that is a list can hold both.
  if (by_and && list.options.size() == 1 && list.field->holds_lists()) {
    rules.filter(match, {.condition = both(list.condition, more.condition), .field = list.field},
                 -cost::slight);
    if (rules.chart.word(match[0].begin - 1).text == "both") return;
  }
  Filter& filter = rules.extend(match, 0, -cost::slight).filter;
  filter.options.push_back(more.options[0]);
  filter.condition = union_of(filter.options);
  filter.joined_by_and = by_and;
  filter.side_by_side = side_by_side;
  filter.is_one_row = false;
  filter.named |= more.named;
  if (filter.part != more.part) filter.part = nullptr;
}

/// "A, B and C", "A or B", "weeks 1 and 2".
void combine_lists(Rules& rules) {
  // The chart grows as it is walked, so a list takes in one option after another.
  for (std::size_t i = 0; i < rules.chart.phrases().size(); ++i) {
    const Phrase& list = rules.chart.phrases()[i];
    if (list.tag != Tag::filter || !is_option(list.filter) ||
        !rules.chart.word(list.end).follows(','))
      continue;
    for (const Phrase* next : std::vector(rules.chart.starting_at(list.end))) {
      if (next->tag == Tag::filter) add_union(rules, {{&list, next}}, next->filter, true);
    }
  }
  for (int pass = 0; pass < 2; ++pass) {
    for (const Tag joint : {Tag::conjunction, Tag::disjunction}) {
      for (const Match& m : rules.find({Tag::filter, joint, Tag::filter}, Gap::loose)) {
        const auto is_joint = [&](const Phrase& p) {
          return p.tag == joint && p.begin > m[0].begin && p.end < m[0].end &&
                 m[0].covered[p.begin];
        };
        const bool repeats =
            m[0].filter.options.size() > 1 && std::ranges::any_of(rules.chart.phrases(), is_joint);
        if (repeats == (pass == 1)) add_union(rules, m, m[2].filter, joint == Tag::conjunction);
      }
    }
  }
  for (const Match& m : rules.find({Tag::filter, Tag::than, Tag::filter}, Gap::loose)) {
    const Filter& first = m[0].filter;
    const bool has_key =
        first.sort == Filter::Sort::value || (first.part && first.part == m[2].filter.part);
    if (has_key && rules.chart.word(m[1].begin).text.starts_with('v'))
      add_union(rules, m, m[2].filter, false, true);
  }
  for (const Tag joint : {Tag::conjunction, Tag::disjunction}) {
    for (const Match& m : rules.find({Tag::filter, joint, Tag::number})) {
      Filter more = m[0].filter;
      if (!is_option(more) || !more.test) continue;
      more.options = {make(Op::equal, {more.field->expr, number(m[2].amounts[0].value)})};
      add_union(rules, m, more, joint == Tag::conjunction);
    }
  }
}

bool is_simple(const Filter& filter) {
  return filter.condition && !filter.denied && (!filter.test || filter.test->measure.op == Op::get);
}

void combine_alternatives(Rules& rules) {
  for (const Match& m : rules.find({Tag::filter, Tag::disjunction, Tag::filter}, Gap::loose)) {
    const Filter& a = m[0].filter;
    const Filter& b = m[2].filter;
    if (!is_simple(a) || !is_simple(b) || (is_option(a) && is_option(b) && a.field == b.field))
      continue;
    rules.filter(
        m,
        {.sort = Filter::Sort::either, .condition = make(Op::either, {a.condition, b.condition})},
        is_option(a) && is_option(b) && !b.named ? cost::decisive : 0);
  }
  // A value that two columns hold, such as a team at home and away, may be meant of either.
  const auto is_side = [](const Filter& filter) {
    return is_option(filter) && filter.sort == Filter::Sort::value && !filter.named && !filter.test;
  };
  for (const Match& m : rules.find({Tag::filter})) {
    for (const Phrase* twin : std::vector(rules.chart.starting_at(m[0].begin))) {
      if (twin->tag != Tag::filter || twin->end != m[0].end || !is_side(twin->filter) ||
          !is_side(m[0].filter) || twin->text != m[0].text)
        continue;
      if (m[0].filter.field->name < twin->filter.field->name)
        rules.filter(
            m, {.condition = make(Op::either, {m[0].filter.condition, twin->filter.condition})},
            cost::slight + std::max(0, twin->cost - m[0].cost));
    }
  }
}

void combine_searches(Rules& rules) {
  for (const Match& m : rules.find({Tag::field, Tag::search, Tag::quotation}, Gap::loose)) {
    if (!is_textual(m[0].field->kind)) continue;
    const Expr condition = make(m[1].op, {m[0].field->expr, literal(Value::of_text(m[2].text))});
    rules.filter(m, {.condition = condition, .field = m[0].field, .named = true}, -cost::decisive);
  }
}

/// That a row has some of a thing: more than 0, a yes, or a cell that is neither blank nor "none".
Expr presence_of(const Field& field) {
  const auto says = [&](Op op, const std::string& answer) {
    return make(op, {field.expr, literal(Value::of_text(answer))});
  };
  if (!field.yes.empty()) return says(Op::equal, field.yes);
  if (field.is_measure())
    return field.kind == Kind::number ? make(Op::unequal, {field.expr, number(0)}) : nullptr;
  if (!field.nothing.empty()) return says(Op::unequal, field.nothing);
  return field.complete ? nullptr : is_filled(field.expr);
}

/// "No goals", "a missing email", "have a sequel", and a column of yes and no by its name alone.
void combine_absences(Rules& rules) {
  const auto add = [&](const Match& m, const Field& field, Expr condition,
                       int cost = 0) -> Filter& {
    return rules
        .filter(m, {.condition = std::move(condition), .field = &field, .named = true}, cost)
        .filter;
  };
  for (const Match& m : rules.find({Tag::none, Tag::field})) {
    const Field& field = *m[1].field;
    const Expr present = presence_of(field);
    if (!present) continue;
    Expr absent = negated(present);
    if (present->op == Op::negation) absent = present->input();
    if (present->op == Op::unequal) absent = make(Op::equal, present->operands);
    if (present->op == Op::unequal && !field.complete)
      absent = make(Op::either, {absent, make(Op::is_missing, {field.expr})});
    add(m, field, absent).denied = present;
  }
  for (const auto& [tags, head] :
       {std::pair(std::vector{Tag::absent, Tag::field}, 1U), {{Tag::field, Tag::absent}, 0U}}) {
    for (const Match& m : rules.find(tags, head == 1 ? Gap::tight : Gap::loose)) {
      // In "orders with a missing region" it is the region that is missing.
      if (head == 0 &&
          std::ranges::contains(rules.chart.starting_at(m[1].end), Tag::field, &Phrase::tag))
        continue;
      add(m, *m[head].field, make(Op::is_missing, {m[head].field->expr}));
    }
  }
  for (const Match& m : rules.find({Tag::field})) {
    const Field& field = *m[0].field;
    const std::string& before = rules.chart.word(m[0].begin - 1).text;
    const bool is_had = (before == "a" || before == "an" || before == "any") &&
                        rules.chart.is(m[0].begin - 2, "having");
    const Expr present = field.is_measure() ? nullptr : presence_of(field);
    if (present && (is_had || !field.yes.empty())) add(m, field, present, cost::slight);
  }
}

void add_denial(Rules& rules, const Match& match, const Filter& plain, bool excludes) {
  Filter filter{.condition = negated(plain.condition),
                .field = plain.field,
                .denied = plain.condition,
                .excludes = excludes};
  rules.filter(match, filter);
  // A row that does not say may or may not be one that is "not in the north".
  if (excludes || !plain.field || plain.field->complete || uses(plain.condition, Op::is_missing))
    return;
  filter.condition = both(filter.condition, is_filled(plain.field->expr));
  rules.filter(match, filter, cost::slight);
}

void combine_denials(Rules& rules) {
  for (const Tag tag : {Tag::negation, Tag::exclusion}) {
    for (const Match& m : rules.find({tag, Tag::filter}, Gap::loose)) {
      if (is_simple(m[1].filter)) add_denial(rules, m, m[1].filter, tag == Tag::exclusion);
    }
  }
  for (const Match& m : rules.find({Tag::none, Tag::filter}, Gap::none)) {
    if (m[1].filter.sort == Filter::Sort::value && rules.chart.word(m[0].begin).text == "no")
      add_denial(rules, m, m[1].filter, false);
  }
  // "Excluding orders from the north".
  for (const Tag noun : {Tag::noun, Tag::field}) {
    for (const Match& m : rules.find({Tag::exclusion, noun, Tag::filter}, Gap::loose)) {
      if (is_simple(m[2].filter) && m[1].plural && (!m[1].field || m[1].field->names_rows()) &&
          !(m[1].field && m[1].field->is_measure()))
        add_denial(rules, m, m[2].filter, true);
    }
  }
  for (const Match& m : rules.find({Tag::filter, Tag::conjunction, Tag::filter})) {
    const Filter& first = m[0].filter;
    const Filter& second = m[2].filter;
    if (!first.excludes || !is_option(second) || first.field == second.field) continue;
    add_denial(rules, m, {.condition = make(Op::either, {first.denied, second.condition})}, true);
  }
}

}  // namespace

void combine_filters(Rules& rules) {
  combine_named_values(rules);
  combine_lists(rules);
  combine_named_values(rules);
  combine_searches(rules);
  combine_absences(rules);
  combine_alternatives(rules);
  combine_denials(rules);
}

}  // namespace adduce::reading
