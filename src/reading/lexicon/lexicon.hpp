// The reader's knowledge of English, loaded from the three data files beside this one.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "lang/operators.hpp"
#include "reading/tag.hpp"

namespace adduce::reading {

struct OperatorPhrase {
  Tag tag = Tag::what;
  Op op = Op::literal;
  std::vector<std::string> words;
};

struct Adjective {
  std::string plain;
  std::string comparative;
  std::string superlative;
  /// Column words, and whether more of the adjective is a higher value. "" is any column.
  std::map<std::string, bool> senses;
};

using Words = std::set<std::string, std::less<>>;

class Lexicon {
 public:
  Lexicon();

  const std::vector<OperatorPhrase>& operators() const { return operators_; }
  const std::vector<Adjective>& adjectives() const { return adjectives_; }

  /// Whether words.txt lists `word` under `kind`.
  bool is(std::string_view kind, std::string_view word) const;
  /// What follows `word=` under `kind`.
  std::optional<std::string> lookup(std::string_view kind, std::string_view word) const;
  std::optional<int> value(std::string_view kind, std::string_view word) const;
  /// Whether it is a filler, a light verb or a word of some operator.
  bool is_grammatical(std::string_view word) const { return grammatical_.contains(word); }

  bool same(std::string_view a, std::string_view b) const;
  bool stands_for(std::string_view word, std::string_view column_word) const;
  bool goes_with(std::string_view word, std::string_view column_word) const;

 private:
  using Relation = std::map<std::string, Words, std::less<>>;
  bool related(const Relation& relation, std::string_view word, std::string_view column_word) const;
  void load_operators(std::string_view text);
  void load_words(std::string_view text);
  void load_meanings(std::string_view text);

  std::vector<OperatorPhrase> operators_;
  std::vector<Adjective> adjectives_;
  std::map<std::string, std::map<std::string, std::string, std::less<>>, std::less<>> kinds_;
  Words grammatical_;
  Relation same_;
  Relation stands_for_;
  Relation goes_with_;
};

const Lexicon& lexicon();

}  // namespace adduce::reading
