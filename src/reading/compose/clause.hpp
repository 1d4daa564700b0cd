// One request about some rows: what is asked, of which rows, ranked and grouped how.
#pragma once

#include <optional>
#include <vector>

#include "reading/compose/choices.hpp"
#include "reading/compose/paths.hpp"

namespace adduce::reading {

/// A column or a word for the rows, with the operator words that lead up to it.
struct Mention {
  Measure measure;
  const Phrase* phrase = nullptr;  ///< Null where it is only implied.

  const Field* field() const { return measure.field; }
  bool is_plural() const { return phrase && phrase->plural; }
  /// It names things, and nothing is worked out from it.
  bool is_label() const { return measure.op == Op::get && !(field() && field()->is_measure()); }
};

struct Ranking {
  Pick pick;
  const Phrase* phrase = nullptr;
  std::size_t end = 0;             ///< Of its words, its measure's included.
  std::optional<Mention> subject;  ///< What is ranked, if the question says.
  bool leads = false;              ///< Nothing was mentioned before it.
};

struct Key {
  const Field* field = nullptr;  ///< Null for each row.
  const Phrase* word = nullptr;  ///< "by", "per", "each".
};

/// "The increase from 2023 to 2024".
struct Change {
  Op op = Op::add;
  bool percent = false;
  bool from_previous = false;
  Expr before;
  Expr after;
};

struct Clause {
  Tag asks = Tag::what;
  bool has_question_word = false;
  bool wants_value = false;  ///< Of its ranking, whatever its words ask for.
  std::vector<Mention> asked;
  std::vector<Mention> context;  ///< The "of mountains" of "the height of mountains".
  std::vector<const Phrase*> filters;
  std::vector<Ranking> rankings;
  std::vector<Key> keys;
  std::optional<Change> change;
  bool single = false;    ///< Rows count one by one: "the largest single sale".
  bool adjacent = false;  ///< "immediately after".
  bool sorted = false;
  std::optional<Op> direction;
  std::optional<Measure> sorted_by;

  /// The filter that offers "A or B".
  const Filter* choice() const;
};

Clause gather(Chart& chart, Phrases phrases, Choices& choices);

}  // namespace adduce::reading
