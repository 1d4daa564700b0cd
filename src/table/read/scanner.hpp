// Splits delimited text into records and fields, as RFC 4180 does, with any line end.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace adduce {

struct ScannedField {
  std::string_view text;  ///< Inside any quotes.
  bool has_doubled_quotes = false;
};

enum class QuoteFault : std::uint8_t { none, never_closed, text_after_close };

struct ScannedRecord {
  std::size_t line = 0;  ///< Where it starts, from 1.
  std::vector<ScannedField> fields;
  /// A faulty record ends with the line on which the quote opened, which is `fault_line`.
  QuoteFault fault = QuoteFault::none;
  std::size_t fault_line = 0;
};

/// Beyond the RFC, spaces may surround a quoted field, and a quote inside a bare field is literal.
class Scanner {
 public:
  Scanner(std::string_view text, char delimiter) : text_(text), delimiter_(delimiter) {}

  /// False at the end of the text. An empty line is a record of one empty field.
  bool next(ScannedRecord& record);

 private:
  bool ends_field(std::size_t at) const;
  std::size_t after_spaces(std::size_t at) const;
  ScannedField bare_field();
  QuoteFault quoted_field(std::size_t opening, ScannedField& field);
  void finish_line();

  std::string_view text_;
  char delimiter_;
  std::size_t at_ = 0;
  std::size_t line_ = 1;
};

/// The field with each doubled quote made single.
std::string unescaped(const ScannedField& field);

}  // namespace adduce
