// UTF-8 text: comparing it as people do, and showing it safely.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace adduce {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_ascii_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
/// True of one or more ASCII digits and nothing else.
bool all_digits(std::string_view text);
/// The value of up to 18 ASCII digits.
std::optional<std::int64_t> parse_natural(std::string_view digits);

/// The offset of the first byte that is not UTF-8.
std::optional<std::size_t> find_invalid_utf8(std::string_view text);
/// Removes the first character of non-empty text. A stray byte comes back as U+FFFD.
char32_t take_character(std::string_view& text);
void append_character(std::string& text, char32_t character);
bool is_space(char32_t character);
bool is_letter_or_digit(char32_t character);

std::string_view trim(std::string_view text);
/// The form in which text is compared: normalised, case folded, trimmed, with single spaces.
std::string fold(std::string_view text);
/// `fold` without accents or compatibility forms. For finding and suggesting, never for equality.
std::string fold_loosely(std::string_view text);

std::vector<std::string_view> split(std::string_view text, char separator);
std::string join(const std::vector<std::string>& parts, std::string_view separator);
/// "a", "a and b", "a, b and c".
std::string listed(const std::vector<std::string>& parts, std::string_view conjunction = "and");
/// “text”, as messages show a user's words.
std::string in_quotes(std::string_view text);
/// "1 row", "1,794 rows".
std::string counted(std::size_t count, std::string_view noun);
/// Puts commas between the thousands of a plain decimal string.
std::string with_separators(std::string decimal);

/// Insertions, deletions, substitutions and swaps of neighbours; `bound + 1` if above `bound`.
std::size_t edit_distance(std::string_view a, std::string_view b, std::size_t bound);
/// Up to three candidates that someone who typed `wanted` may have meant, the closest first.
std::vector<std::string> near_matches(std::string_view wanted,
                                      const std::vector<std::string>& candidates);

/// Valid UTF-8 in which control and direction characters are spelt out, so none acts on a terminal.
std::string printable(std::string_view text);
std::size_t display_width(std::string_view text);

}  // namespace adduce
