#include "table/read/source_file.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/file.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "table/read/words.hpp"

namespace adduce {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view save_as_csv = "Save the table as CSV.";
constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";

struct Signature {
  std::string_view start;
  std::string_view format;
};

constexpr auto signatures = std::to_array<Signature>({
    {"PK\x03\x04", "a zip archive or an XLSX workbook"},
    {"\xD0\xCF\x11\xE0", "an XLS workbook or another Office file"},
    {"%PDF-", "a PDF document"},
    {"\x1F\x8B", "a gzip archive"},
    {"PAR1\x15", "a Parquet file"},
    {"SQLite format 3\0"sv, "an SQLite database"},
    {"\x89PNG", "a PNG image"},
    {"\xFF\xD8\xFF", "a JPEG image"},
    {"\xFF\xFE\0\0"sv, "UTF-32 text"},
    {"\0\0\xFE\xFF"sv, "UTF-32 text"},
});

/// The characters 0x80 to 0x9F, where Windows-1252 departs from Latin-1.
constexpr std::u32string_view windows_block = U"€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8DŽ\x8F\x90‘’“”•–—˜™š›œ\x9DžŸ";

/// The line on which `text` ends.
std::size_t last_line(std::string_view text) {
  return 1 + std::max(std::ranges::count(text, '\n'), std::ranges::count(text, '\r'));
}

/// Without a mark, UTF-16 shows in the zero that is half of every Latin character.
std::string_view detect_encoding(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE")) return "utf-16le";
  if (bytes.starts_with("\xFE\xFF")) return "utf-16be";
  const std::string_view start = bytes.substr(0, 4096);
  std::array<std::size_t, 2> zeros{};
  for (std::size_t i = 0; i < start.size(); ++i) zeros[i % 2] += start[i] == '\0' ? 1 : 0;
  if (zeros[1] * 4 > start.size() && zeros[0] * 8 < zeros[1]) return "utf-16le";
  if (zeros[0] * 4 > start.size() && zeros[1] * 8 < zeros[0]) return "utf-16be";
  return find_invalid_utf8(bytes) ? "windows-1252" : "utf-8";
}

std::string from_utf16(std::string_view bytes, bool little_endian, const std::string& path) {
  std::string text;
  const auto malformed = [&] {
    refuse(Cause::binary_file,
           fmt::format("{}:{}: this is not valid UTF-16", path, last_line(text)));
  };
  const auto take_unit = [&]() -> char32_t {
    if (bytes.size() < 2) malformed();
    const char32_t first = static_cast<unsigned char>(bytes[0]);
    const char32_t second = static_cast<unsigned char>(bytes[1]);
    bytes.remove_prefix(2);
    return little_endian ? second << 8 | first : first << 8 | second;
  };
  while (!bytes.empty()) {
    char32_t character = take_unit();
    if (character >= 0xD800 && character <= 0xDFFF) {
      const char32_t low = take_unit();
      if (character > 0xDBFF || low < 0xDC00 || low > 0xDFFF) malformed();
      character = 0x10000 + ((character - 0xD800) << 10) + (low - 0xDC00);
    }
    append_character(text, character);
  }
  return text;
}

std::string from_windows_1252(std::string_view bytes) {
  std::string text;
  text.reserve(bytes.size());
  for (const char c : bytes) {
    const char32_t byte = static_cast<unsigned char>(c);
    append_character(text, byte >= 0x80 && byte < 0xA0 ? windows_block[byte - 0x80] : byte);
  }
  return text;
}

void refuse_binary(const SourceFile& file) {
  const std::string_view text = file.text;
  const auto is_control = [](char c) { return c >= '\0' && c < ' ' && (c < '\t' || c > '\r'); };
  // A stray control character is text all the same; a zero, or many of them, is not.
  const std::string_view start = text.substr(0, 4096);
  const bool many = std::ranges::count_if(start, is_control) > 2 + std::ssize(start) / 20;
  const std::size_t at = many ? 0 : text.find('\0');
  if (at == std::string_view::npos) return;
  refuse(
      Cause::binary_file,
      fmt::format("{}:{}: this is binary data, not text", file.path, last_line(text.substr(0, at))),
      std::string(save_as_csv));
}

/// A header may open with a bracket too, as in `[id],[name]` or `<5,5-9`.
std::string_view markup_format(std::string_view text) {
  if (text.starts_with('{') || text.starts_with('[')) {
    const std::string_view inside = trim(text.substr(1));
    const bool opens_value = inside.find_first_of("\"{[]}") == 0;
    const bool is_array =
        text.starts_with('[') && text.ends_with(']') && text.find(']') + 1 == text.size();
    if (opens_value || is_array) return "JSON";
  }
  if (text.starts_with('<')) {
    const std::string tag =
        ascii_lower(text.substr(1, text.substr(0, 16).find_first_of("> \r\n") - 1));
    if (is_among(tag, "!doctype !-- ?xml html head body meta table div style p h1")) {
      return "HTML or XML";
    }
  }
  return {};
}

SourceFile decode(std::string path, std::string bytes) {
  for (const auto& [start, format] : signatures) {
    if (!bytes.starts_with(start)) continue;
    refuse(Cause::binary_file, fmt::format("{} is {}, not a CSV or TSV file", path, format),
           std::string(save_as_csv));
  }
  SourceFile file{std::move(path), sha256(bytes), std::string(detect_encoding(bytes))};
  if (file.encoding == "utf-8") {
    file.text = std::move(bytes);
  } else if (file.encoding != "windows-1252") {
    file.text = from_utf16(bytes, file.encoding == "utf-16le", file.path);
  } else if (bytes.starts_with(utf8_mark)) {
    const std::size_t line = last_line(bytes.substr(0, find_invalid_utf8(bytes).value_or(0)));
    refuse(
        Cause::malformed_table,
        fmt::format("{}:{}: the file is marked as UTF-8, but this line is not", file.path, line));
  } else {
    file.text = from_windows_1252(bytes);
  }
  while (file.text.starts_with(utf8_mark)) file.text.erase(0, utf8_mark.size());
  if (file.text.ends_with('\x1A')) file.text.pop_back();  // The end-of-file mark of DOS.

  if (file.text.size() > limits::file_bytes) {
    refuse(Cause::limit_exceeded, fmt::format("{} is larger than the limit of {} MiB", file.path,
                                              limits::file_bytes >> 20));
  }
  const std::string_view content = trim(file.text);
  if (content.empty()) refuse(Cause::empty_file, fmt::format("{} is empty", file.path));
  refuse_binary(file);
  if (const std::string_view format = markup_format(content); !format.empty()) {
    refuse(Cause::malformed_table, fmt::format("{} holds {}, not CSV or TSV", file.path, format),
           std::string(save_as_csv));
  }
  return file;
}

}  // namespace

Result<std::shared_ptr<const SourceFile>> decode_source(std::string path, std::string bytes) {
  return attempt([&] {
    return std::make_shared<const SourceFile>(decode(std::move(path), std::move(bytes)));
  });
}

Result<std::shared_ptr<const SourceFile>> read_source(const std::string& path) {
  auto bytes = read_file(path, limits::file_bytes);
  if (!bytes) return std::unexpected(std::move(bytes.error()));
  return decode_source(path, std::move(*bytes));
}

}  // namespace adduce
