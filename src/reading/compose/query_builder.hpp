// The state of one clause on its way to a goal. Private to the three files that it names.
#pragma once

#include "reading/compose/query.hpp"

namespace adduce::reading {

class Query {
 public:
  Query(const Composer& composer, Clause clause)
      : composer_(composer), choices_(composer.choices), clause_(std::move(clause)) {}
  Expr run();

 private:
  // query.cpp: which rows, in what order of steps.
  bool is_fixed(const Field& field) const;
  bool has_one_row() const;
  const Field* subject() const;
  void require_sense() const;
  std::vector<const Phrase*> early_filters();
  bool comes_after(const Phrase& filter, const Ranking& ranking) const;
  Expr narrowed_to(const Mention& mention, const Expr& rows) const;
  bool is_indefinite(const Mention& mention) const;
  const Field* subject_of(const Ranking& ranking) const;
  Expr answer(Expr rows);
  static Expr value_of(const Ranked& winners, const Ranking& ranking);
  Expr from_groups(const Ranked& winners, const Ranking& ranking) const;
  Expr rows_of(const Ranked& winners, const Ranking& ranking, const Expr& rows) const;

  // target.cpp: what the answer is made of.
  void settle_asked();
  void prefer_name(Mention& asked) const;
  bool follows_verb(const Ranking& ranking) const;
  const Field* implied_field() const;
  bool is_predicate(const Mention& mention) const;
  bool is_in_context(const Field* field) const;
  Expr across_columns(const Expr& rows) const;
  Expr asked_of(const Mention& asked, const Expr& rows) const;
  Expr listed(const Mention& asked, const Expr& rows) const;
  Op unspoken_aggregate(const Mention& asked) const;

  // breakdown.cpp: an answer for each of several things.
  Expr over_totals(const Measure& measure, const Field& key, const Expr& rows) const;
  Expr with_keys(const Expr& rows);
  Expr in_order(Expr table, const std::string& value) const;
  Expr ranked_by_key(const Expr& rows);
  Expr sorted_list(const Expr& rows) const;

  const Composer& composer_;
  Choices& choices_;
  Clause clause_;
  std::vector<const Phrase*> late_filters_;
  bool is_implied_ = false;  ///< The question did not name the column that it asks for.
  bool has_winner_ = false;  ///< A ranking has left one row, or those that tie.
};

}  // namespace adduce::reading
