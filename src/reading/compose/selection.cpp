// Filters. Most speak of one row at a time, but some speak of all the rows of a thing: "customers
// with over 10 orders", "customers who did not buy a desk".
#include <algorithm>

#include "base/text.hpp"
#include "reading/build.hpp"
#include "reading/compose/query.hpp"
#include "reading/grammar/amounts.hpp"

namespace adduce::reading {
namespace {

void require_compatible(Phrases filters) {
  for (const Phrase* a : filters) {
    for (const Phrase* b : filters) {
      const Filter& first = a->filter;
      const Filter& second = b->filter;
      const bool is_beside_either =
          a != b && first.sort == Filter::Sort::either && second.sort != Filter::Sort::period;
      doubt_unless(!is_beside_either, "it is not clear how far the “or” reaches");
      if (a->begin >= b->begin || !first.field || first.field != second.field) continue;
      // No row is in the north and in the south, so that is not what was meant.
      const bool are_periods =
          first.sort == Filter::Sort::period && second.sort == Filter::Sort::period;
      const bool are_parts = are_periods && a->periods.size() == 1 && b->periods.size() == 1 &&
                             a->periods[0].has_year != b->periods[0].has_year;
      const bool are_ends =
          are_periods && (first.relation != Op::equal || second.relation != Op::equal);
      const bool fixes = first.sort == Filter::Sort::value || first.sort == Filter::Sort::period;
      require(!(fixes && first.sort == second.sort) || are_parts || are_ends);
      require(!first.denied || second.sort != Filter::Sort::value);
    }
  }
}

class Selector {
 public:
  Selector(const Composer& composer, const Clause& clause, const Field* subject)
      : composer_(composer),
        clause_(clause),
        subject_(subject && !subject->names_rows() && !clause.single ? subject : nullptr) {}

  Expr run(const Expr& from, Phrases filters) {
    Expr rows = from;
    std::vector<const Filter*> later;
    for (const Phrase* phrase : filters) {
      const Filter& filter = phrase->filter;
      if (filter.average || (filter.test && speaks_of_groups(*filter.test)) ||
          denies_of_groups(filter)) {
        later.push_back(&filter);
      } else {
        require(filter.condition != nullptr);
        rows = where(rows, filter.condition);
      }
    }
    const Expr narrowed = rows;
    for (const Filter* filter : later) {
      // "Did not buy a desk in 2024" may or may not take in those who bought nothing that year.
      doubt_unless(!filter->denied || filters.size() == 1,
                   "it is not clear how far the denial reaches");
      rows = where(rows, filter->average ? against_average(*filter, from, narrowed)
                                         : of_groups(*filter, narrowed));
    }
    return rows;
  }

 private:
  bool speaks_of_groups(const Test& test) const {
    if (is_count(test.measure)) return true;
    const bool is_aggregated = test.measure.op != Op::get;
    if (!subject_ || !test.measure.field->is_measure()) {
      // "A total of 6 medals" is one row's; "an average over 5" is no row's.
      require(!is_aggregated || test.measure.op == Op::sum || has_named_rows());
      return false;
    }
    if (is_aggregated) return true;
    return !test.measure.field->is_level() && composer_.choices.perhaps(cost::slight);
  }

  bool has_named_rows() const {
    const auto names_rows = [](const Mention& m) {
      return m.field() && m.is_label() && m.field()->names_rows();
    };
    return std::ranges::any_of(clause_.asked, names_rows) ||
           std::ranges::any_of(clause_.context, names_rows);
  }

  bool denies_of_groups(const Filter& filter) const {
    if (!filter.denied || filter.excludes || !subject_ || filter.field == subject_) return false;
    // "Who did not buy a desk" is plainly of all their rows; "who had orders not from the web" is
    // not.
    const Chart& chart = composer_.chart;
    const bool asks_things = !clause_.asked.empty() && clause_.asked[0].field() == subject_ &&
                             !(subject_->has_word_of("event") && subject_->kind == Kind::number);
    const bool is_plain = asks_things && (chart.has_word_of("none") ||
                                          (clause_.context.empty() && chart.has_word_of("never")));
    return is_plain || !composer_.choices.perhaps(cost::slight);
  }

  Expr of_groups(const Filter& filter, const Expr& rows) const {
    require(subject_ != nullptr);
    const Expr members = make(Op::members);
    Expr value;
    Test test{.op = Op::equal, .bounds = {number(0)}};
    if (filter.denied) {
      value = make(Op::count, {where(members, filter.denied)});
      test.measure.counted = true;
    } else {
      test = *filter.test;
      if (test.measure.op == Op::get && !is_count(test.measure)) test.measure.op = Op::sum;
      require(test.measure.field != subject_);
      value = summary_of(composer_, {}, test.measure, members);
      // A thing with no row left has a count of 0, and no group to show for it.
      const bool admits_none =
          is_count(test.measure) && (test.op == Op::less || test.op == Op::at_most ||
                                     test.bounds[0]->value.quantity()->amount == 0);
      doubt_unless(!admits_none || rows->op == Op::rows,
                   "a count that may be 0 cannot be told apart from rows that were filtered out");
    }
    const std::string label = label_of(test.measure);
    const Expr groups =
        labelled(Op::group, rows, {{subject_->name, subject_->expr}, {label, value}}, 1);
    return make(Op::in,
                {subject_->expr, make(Op::get, {where(groups, condition_of(test, column(label))),
                                                column(subject_->name)})});
  }

  Expr against_average(const Filter& filter, const Expr& all, const Expr& narrowed) const {
    doubt_unless(!subject_ || filter.field->is_level(), "the average may be of rows or of totals");
    const Expr& among = all != narrowed && composer_.choices.perhaps(cost::slight) ? narrowed : all;
    return make(filter.relation,
                {filter.field->expr, make(*filter.average, {among, filter.field->expr})});
  }

  const Composer& composer_;
  const Clause& clause_;
  const Field* subject_;  ///< Null unless one of its values may have several rows.
};

}  // namespace

Expr filtered(const Composer& composer, const Clause& clause, const Expr& from, Phrases filters,
              const Field* subject) {
  require_compatible(filters);
  return Selector(composer, clause, subject).run(from, filters);
}

}  // namespace adduce::reading
