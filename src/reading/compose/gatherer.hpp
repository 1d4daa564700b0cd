// The state of a clause while its phrases are read. Private to the two files that it names.
#pragma once

#include "base/text.hpp"
#include "reading/compose/clause.hpp"

namespace adduce::reading {

inline bool is_amount(const Field* field) { return field && field->is_measure(); }

/// "Most" and "fewest" rank by a count, where "largest" needs something to be large in.
inline bool counts(const Pick& pick) {
  return pick.adjective && lexicon().is("counting", pick.adjective->plain);
}

inline bool ranks(const Pick& pick) {
  return pick.op == Op::argmax || pick.op == Op::top || pick.op == Op::bottom;
}

class Gatherer {
 public:
  Gatherer(Chart& chart, Phrases phrases, Choices& choices)
      : chart_(chart), phrases_(phrases), choices_(choices) {}
  Clause run() &&;

 private:
  const Phrase* ahead(std::size_t steps = 1) const {
    return at_ + steps < phrases_.size() ? phrases_[at_ + steps] : nullptr;
  }
  bool is_ahead(Tag tag, std::size_t steps = 1) const {
    return ahead(steps) && ahead(steps)->tag == tag;
  }
  const Phrase* behind() const { return at_ > 0 ? phrases_[at_ - 1] : nullptr; }
  bool is_pending() const {
    return pending_.op != Op::get || pending_.counted || pending_.distinct;
  }
  std::string quoted(const Phrase& phrase) const {
    return in_quotes(chart_.text(phrase.begin, phrase.end));
  }

  // clause.cpp: from left to right.
  void take(const Phrase& phrase);
  void take_question_word(const Phrase& phrase);
  void take_aggregate(Op op);
  void take_tally();
  void take_sort_word(const Phrase& phrase);
  void take_binder(const Phrase& phrase);
  void take_filter(const Phrase& phrase);
  void take_pick(const Phrase& phrase);
  void take_conjunction();
  void take_change(const Phrase& phrase);
  void take_contrast(const Phrase& opening);
  void take_mention(const Phrase& phrase);
  void count_cells_perhaps(Mention& mention);
  void add_mention(const Mention& mention);
  bool is_awaited() const;
  bool ranks_by(Ranking& ranking, Mention mention);
  void bind(const Phrase& binder, const Mention& mention);
  bool follows_sort_word(const Phrase& binder) const;

  // roles.cpp: once every phrase has been seen.
  void finish_operators();
  void finish_change(Change& change);
  void bind_rankings();
  bool leaves_out_an_amount() const;
  void bind_subject(Ranking& ranking);
  bool is_just_after(const Ranking& ranking, const Phrase& phrase) const;
  void sort_mentions();
  bool is_modifier(const Mention& first, Mention& second) const;

  Chart& chart_;
  Phrases phrases_;
  Choices& choices_;
  Clause clause_;
  std::size_t at_ = 0;
  Measure pending_;                 ///< Operator words that wait for their column.
  std::optional<Measure> outer_;    ///< Those that came before a ranking.
  std::vector<Op> also_;            ///< Other aggregates that wait for the same column.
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

}  // namespace adduce::reading
