// Which character separates a file's cells, judged from every row.
#pragma once

#include <optional>
#include <string_view>

namespace adduce {

/// The delimiter that a first line such as `sep=;` declares.
std::optional<char> declared_delimiter(std::string_view text);

/// A comma, a tab, a semicolon or a bar. A file of one column gets one that splits no line.
char infer_delimiter(std::string_view text);

/// Whether cells could be told apart by this character at all.
constexpr bool can_delimit(char c) { return c == '\t' || (c >= ' ' && c <= '~' && c != '"'); }

}  // namespace adduce
