// Cuts questions, headers and cells into words, all in the same way so that they can be matched.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace adduce::reading {

struct Word {
  std::string text;      ///< Loosely folded: a run of letters, a number, or a sign such as % or >=.
  std::string singular;  ///< "countries" is "country".
  std::string gap;       ///< The spaces and punctuation before it.
  std::size_t begin = 0;  ///< In bytes of the original.
  std::size_t end = 0;
  bool capitals = false;  ///< Every letter is a capital.
  bool in_brackets = false;

  bool is_number() const;
  bool is_plural() const { return text != singular; }
  bool follows(char mark) const { return gap.contains(mark); }
};

std::vector<Word> words_of(std::string_view text);
/// As `words_of`, but "unitPrice" is two words.
std::vector<Word> words_of_header(std::string_view text);

/// "won", "scored".
bool is_participle(const Word& word);
/// What "ranked", "ranking" and "rank" have in common.
std::string stem_of(const Word& word);

}  // namespace adduce::reading
