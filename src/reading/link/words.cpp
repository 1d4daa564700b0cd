#include "reading/link/words.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "reading/lexicon/lexicon.hpp"

namespace adduce::reading {
namespace {

std::string singular_of(const std::string& word) {
  if (auto irregular = lexicon().lookup("irregular", word)) return *irregular;
  const auto without = [&](std::size_t letters) { return word.substr(0, word.size() - letters); };
  if (word.size() < 3 || !word.ends_with('s') || word.ends_with("ss") || word.ends_with("'s"))
    return word;
  if (word.size() > 4 && word.ends_with("ies")) return without(3) + "y";
  for (const std::string_view ending : {"sses", "shes", "ches", "xes", "oes", "tuses", "nuses"}) {
    if (word.ends_with(ending) && word != "shoes") return without(2);
  }
  return word.size() > 4 && (word.ends_with("us") || word.ends_with("is")) ? word : without(1);
}

bool is_sign(char32_t c) { return std::u32string_view(U"%$€£¥#+<>=&≤≥≠°").contains(c); }

class Cutter {
 public:
  explicit Cutter(std::string_view text) : text_(text) {}

  std::vector<Word> cut() && {
    while (at_ < text_.size()) {
      const std::size_t begin = at_;
      const char32_t first = peek(at_);
      if (is_digit_at(at_) ||
          (first == '.' && is_digit_at(at_ + 1) && (at_ == 0 || text_[at_ - 1] == ' '))) {
        number();
      } else if (is_power()) {
        advance();
      } else if (is_letter_at(at_) || is_possessive()) {
        letters();
      } else if (is_sign(first) || text_.substr(at_, 2) == "!=") {
        advance();
        if ((first == '<' || first == '>' || first == '!' || first == '=') && peek(at_) == '=')
          advance();
      } else {
        advance();
        if (first == '(' || first == '[') ++depth_;
        if ((first == ')' || first == ']') && depth_ > 0) --depth_;
        append_character(gap_, plain(first));
        continue;
      }
      add(begin);
    }
    return std::move(words_);
  }

 private:
  static char32_t plain(char32_t mark) {
    if (is_space(mark)) return ' ';
    if (std::u32string_view(U"‐‑–—−").contains(mark)) return '-';
    if (mark == U'“' || mark == U'”') return '"';
    return mark == U'‘' || mark == U'’' ? '\'' : mark;
  }

  char32_t peek(std::size_t at) const {
    auto rest = text_.substr(std::min(at, text_.size()));
    return rest.empty() ? 0 : take_character(rest);
  }
  std::size_t after(std::size_t at) const {
    auto rest = text_.substr(at);
    take_character(rest);
    return text_.size() - rest.size();
  }
  void advance() { at_ = after(at_); }
  bool is_digit_at(std::size_t at) const { return at < text_.size() && is_digit(text_[at]); }
  bool is_letter_at(std::size_t at) const {
    return is_letter_or_digit(peek(at)) && !is_digit_at(at);
  }
  /// Whether an apostrophe and `letter` stand here and end a word.
  bool is_clitic(char letter) const {
    return plain(peek(at_)) == '\'' && (peek(after(at_)) | 0x20U) == char32_t(letter) &&
           !is_letter_at(after(at_) + 1);
  }
  /// A word of its own, as in "km 2".
  bool is_power() const { return peek(at_) == U'²' || peek(at_) == U'³'; }
  bool is_possessive() const { return !words_.empty() && is_clitic('s'); }

  void number() {
    const auto is_thousands = [&] {
      return peek(at_) == ',' && is_digit_at(at_ + 1) && is_digit_at(at_ + 2) &&
             is_digit_at(at_ + 3) && !is_digit_at(at_ + 4);
    };
    while (is_digit_at(at_) || is_thousands() || (peek(at_) == '.' && is_digit_at(at_ + 1))) ++at_;
  }

  void letters() {
    if (is_possessive()) advance();
    while ((is_letter_at(at_) && !is_power()) || peek(at_) == U'\u00AD' || is_clitic('t'))
      advance();
  }

  void add(std::size_t begin) {
    const std::string_view raw = text_.substr(begin, at_ - begin);
    std::string text = fold_loosely(raw);
    std::erase(text, ',');
    for (const auto& [sign, spelt] :
         {std::pair("&", "and"), {"≤", "<="}, {"≥", ">="}, {"≠", "!="}, {"==", "="}}) {
      if (raw == sign) text = spelt;
    }
    const bool capitals = std::ranges::all_of(raw, [](char c) { return c >= 'A' && c <= 'Z'; });
    std::string singular = singular_of(text);
    words_.push_back(
        {std::move(text), std::move(singular), std::move(gap_), begin, at_, capitals, depth_ > 0});
    gap_.clear();
  }

  std::string_view text_;
  std::size_t at_ = 0;
  int depth_ = 0;
  std::string gap_;
  std::vector<Word> words_;
};

}  // namespace

bool Word::is_number() const {
  return !text.empty() && (is_digit(text.front()) || text.front() == '.');
}

std::vector<Word> words_of(std::string_view text) { return Cutter(text).cut(); }

std::vector<Word> words_of_header(std::string_view text) {
  const auto is_lower = [&](std::size_t at) {
    return at < text.size() && text[at] >= 'a' && text[at] <= 'z';
  };
  std::string spaced;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool hump =
        i > 2 && text[i] >= 'A' && text[i] <= 'Z' && is_lower(i - 1) && is_lower(i - 2);
    spaced += hump ? std::string{' ', text[i]} : std::string{text[i]};
  }
  return words_of(spaced);
}

bool is_participle(const Word& word) {
  return word.text.ends_with("ed") || lexicon().is("participle", word.text);
}

std::string stem_of(const Word& word) {
  std::string stem = word.singular;
  for (const std::string_view ending : {"ing", "ed"}) {
    if (stem.size() < ending.size() + 3 || !stem.ends_with(ending)) continue;
    stem.resize(stem.size() - ending.size());
    break;
  }
  if (stem.size() > 3 && (stem.back() == 'e' || stem.back() == stem[stem.size() - 2]))
    stem.pop_back();
  return stem;
}

}  // namespace adduce::reading
