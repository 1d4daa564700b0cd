#include "table/read/scanner.hpp"

#include <algorithm>

namespace adduce {
namespace {

constexpr auto npos = std::string_view::npos;

std::size_t count_line_ends(std::string_view text) {
  std::size_t count = 0;
  char previous = '\0';
  for (const char c : text) {
    if (c == '\r' || (c == '\n' && previous != '\r')) ++count;
    previous = c;
  }
  return count;
}

}  // namespace

bool Scanner::next(ScannedRecord& record) {
  if (at_ >= text_.size()) return false;
  record.line = line_;
  record.fields.clear();
  record.fault = QuoteFault::none;
  while (true) {
    const std::size_t start = after_spaces(at_);
    if (start < text_.size() && text_[start] == '"') {
      record.fault_line = line_;
      record.fault = quoted_field(start, record.fields.emplace_back());
    } else {
      record.fields.push_back(bare_field());
    }
    if (record.fault != QuoteFault::none || at_ == text_.size() || text_[at_] != delimiter_) break;
    ++at_;
  }
  finish_line();
  return true;
}

bool Scanner::ends_field(std::size_t at) const {
  return at == text_.size() || text_[at] == delimiter_ || text_[at] == '\n' || text_[at] == '\r';
}

std::size_t Scanner::after_spaces(std::size_t at) const {
  while (!ends_field(at) && text_[at] == ' ') ++at;
  return at;
}

ScannedField Scanner::bare_field() {
  std::size_t end = at_;
  while (!ends_field(end)) ++end;
  const ScannedField field{text_.substr(at_, end - at_)};
  at_ = end;
  return field;
}

QuoteFault Scanner::quoted_field(std::size_t opening, ScannedField& field) {
  std::size_t closing = text_.find('"', opening + 1);
  while (closing != npos && text_.substr(closing).starts_with("\"\"")) {
    field.has_doubled_quotes = true;
    closing = text_.find('"', closing + 2);
  }
  if (closing == npos) return QuoteFault::never_closed;
  field.text = text_.substr(opening + 1, closing - opening - 1);

  if (const std::size_t end = after_spaces(closing + 1); ends_field(end)) {
    line_ += count_line_ends(field.text);
    at_ = end;
    return QuoteFault::none;
  }
  // Many writers of TSV never quote, so there `"Help!" (live)` is just what it says.
  if (delimiter_ != '\t' || field.text.find_first_of("\t\r\n") != npos) {
    return QuoteFault::text_after_close;
  }
  field = bare_field();
  return QuoteFault::none;
}

void Scanner::finish_line() {
  while (at_ < text_.size() && text_[at_] != '\n' && text_[at_] != '\r') ++at_;
  at_ += text_.substr(at_).starts_with("\r\n") ? 2 : 1;
  ++line_;
}

std::string unescaped(const ScannedField& field) {
  std::string text;
  for (std::size_t i = 0; i < field.text.size(); ++i) {
    text += field.text[i];
    if (field.has_doubled_quotes && field.text[i] == '"') ++i;
  }
  return text;
}

}  // namespace adduce
