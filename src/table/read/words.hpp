// Small tools for the words of headers, labels and cells.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace adduce {

using Words = std::vector<std::string>;

std::string ascii_lower(std::string_view text);
/// In lower case, split at punctuation and at the humps of "orderId". "#" and "%" are words.
Words words_of(std::string_view text);

/// Whether `word` is one of the words of `list`, which has single spaces between them.
bool is_among(std::string_view word, std::string_view list);
bool any_among(const Words& words, std::string_view list);

/// Each removes what it names from `text`, with the spaces beside it, if it is there.
bool take_prefix(std::string_view& text, std::string_view prefix);
bool take_suffix(std::string_view& text, std::string_view suffix);
/// The same for the first of the words of `list` that is there, which it returns.
std::string_view take_any_prefix(std::string_view& text, std::string_view list);
std::string_view take_any_suffix(std::string_view& text, std::string_view list);
/// Removes and returns the digits at the start.
std::string_view take_digits(std::string_view& text);

/// `text` with HTML's character references, such as `&amp;` and `&#39;`, written out.
std::string decode_entities(std::string_view text);

}  // namespace adduce
