#include "table/read/dialect.hpp"

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "table/read/number.hpp"
#include "table/read/scanner.hpp"
#include "table/read/words.hpp"

namespace adduce {
namespace {

/// What splitting a file at one character gives.
struct Trial {
  std::size_t records = 0;
  std::size_t split = 0;                      ///< Records of several fields.
  std::map<std::size_t, std::size_t> widths;  ///< How many of those have each width.
  bool splits_first = false;
  bool splits_only_prose = true;  ///< As in `Smith, John`, or inside a number.

  bool is_plausible() const {
    return splits_first || (split >= 2 && split * 3 >= records && !splits_only_prose);
  }
  /// Each record that is split counts once, and again if it has the usual width.
  std::size_t score() const {
    std::size_t usual = 0;
    for (const auto& [width, count] : widths) usual = std::max(usual, count);
    return split + usual;
  }
};

std::string_view whole_line(const ScannedRecord& record) {
  return {record.fields.front().text.begin(), record.fields.back().text.end()};
}

/// As in `Roof;1,50;2,75`, where the commas are decimal marks.
bool commas_are_in_numbers(const ScannedRecord& record) {
  const auto& fields = record.fields;
  for (std::size_t i = 1; i < fields.size(); ++i) {
    const std::string_view before = fields[i - 1].text;
    const std::string_view after = fields[i].text;
    if (before.empty() || after.empty() || !is_digit(before.back()) || !is_digit(after.front())) {
      return false;
    }
  }
  return whole_line(record).find_first_of(";\t|") != std::string_view::npos;
}

bool is_prose(const ScannedRecord& record) {
  const auto follows_space = [](const ScannedField& field) { return field.text.starts_with(' '); };
  return std::all_of(record.fields.begin() + 1, record.fields.end(), follows_space) ||
         scan_number(whole_line(record)).has_value();
}

Trial try_delimiter(std::string_view text, char delimiter) {
  Trial trial;
  if (!text.contains(delimiter)) return trial;
  Scanner scanner(text, delimiter);
  for (ScannedRecord record; scanner.next(record);) {
    const std::size_t width = record.fields.size();
    if (width == 1 && record.fields.front().text.empty()) continue;
    ++trial.records;
    if (width == 1) continue;
    if (trial.records == 1) trial.splits_first = true;
    if (record.fault != QuoteFault::none) continue;
    if (delimiter == ',' && !trial.splits_first && commas_are_in_numbers(record)) continue;
    ++trial.split;
    ++trial.widths[width];
    trial.splits_only_prose = trial.splits_only_prose && is_prose(record);
  }
  return trial;
}

}  // namespace

std::optional<char> declared_delimiter(std::string_view text) {
  std::string_view line = text.substr(0, text.substr(0, 8).find_first_of("\r\n"));
  if (line.starts_with('"') && line.ends_with('"')) line = line.substr(1, line.size() - 2);
  if (line.size() != 5 || ascii_lower(line.substr(0, 4)) != "sep=") return std::nullopt;
  return can_delimit(line.back()) ? std::optional(line.back()) : std::nullopt;
}

char infer_delimiter(std::string_view text) {
  if (const auto declared = declared_delimiter(text)) return *declared;
  std::optional<char> best;
  std::size_t best_score = 0;
  std::string harmless;
  // A tie goes to the character that is less likely to be part of a cell.
  for (const char delimiter : {'\t', ';', '|', ','}) {
    const Trial trial = try_delimiter(text, delimiter);
    if (trial.split == 0) harmless += delimiter;
    if (trial.is_plausible() && (!best || trial.score() > best_score)) {
      best = delimiter;
      best_score = trial.score();
    }
  }
  return best.value_or(harmless.empty() ? '\t' : harmless.back());
}

}  // namespace adduce
