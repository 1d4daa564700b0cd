// Every phrase found in one question, and what may become of the words that no phrase takes.
#pragma once

#include <deque>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "reading/link/fields.hpp"
#include "reading/phrase.hpp"

namespace adduce::reading {

/// The terms on which a word may be left out of a reading.
struct Leave {
  int cost = 0;
  bool glue = false;
  /// If there are any, one of these columns must be in the reading: the word repeats its name.
  std::set<const Field*> echoes;
};

class Chart {
 public:
  Chart(std::string_view question, const Table& table);

  std::string_view question() const { return question_; }
  std::size_t size() const { return words_.size(); }
  /// Past either end, an empty word.
  const Word& word(std::size_t at) const { return at < words_.size() ? words_[at] : no_word_; }
  bool is(std::size_t at, std::string_view kind) const { return lexicon().is(kind, word(at).text); }
  bool has_word_of(std::string_view kind) const;
  /// As the asker wrote them.
  std::string text(std::size_t begin, std::size_t end) const;

  Fields& fields() { return fields_; }
  const Fields& fields() const { return fields_; }

  /// Adds a phrase that takes every word of its stretch, and returns it to be given a meaning.
  Phrase& add(Tag tag, std::size_t begin, std::size_t end, int cost = 0);
  Phrase& add(Phrase phrase);
  const std::deque<Phrase>& phrases() const { return phrases_; }
  const std::vector<const Phrase*>& starting_at(std::size_t at) const { return by_start_[at]; }

  std::vector<std::optional<Leave>> leaves;  ///< By word; empty where it must be accounted for.

 private:
  std::string_view question_;
  std::vector<Word> words_;
  Word no_word_;
  Fields fields_;
  std::deque<Phrase> phrases_;
  std::vector<std::vector<const Phrase*>> by_start_;
};

/// Links the words to operators, numbers, dates, columns and cells, and settles `leaves`.
void link(Chart& chart);
/// Builds larger phrases from those that lie side by side.
void combine(Chart& chart);

}  // namespace adduce::reading
