#include "table/profile/totals.hpp"

#include <algorithm>
#include <map>
#include <optional>

#include "base/calendar.hpp"
#include "base/text.hpp"
#include "table/profile/ledger.hpp"
#include "table/profile/roles.hpp"
#include "table/profile/total_label.hpp"
#include "table/read/convention.hpp"
#include "table/read/missing.hpp"

namespace adduce {
namespace {

struct Addend {
  std::size_t column = 0;
  DecimalMark decimal = DecimalMark::point;
};

/// A mark that is in doubt is taken to part thousands, which keeps sums true either way.
DecimalMark likely_mark(const Grid& grid, Records records, std::size_t column) {
  Testimony<DecimalMark> testimony;
  for (const std::uint32_t record : records) {
    const std::string_view cell = grid.cell(record, column);
    if (!cell.contains('.') && !cell.contains(',')) continue;
    if (const auto number = scan_number(cell)) testimony.hear(*number, cell);
    if (testimony.telling[0] + testimony.telling[1] > 8) break;
  }
  const bool points_group = grid.delimiter() != ',' && testimony.ambiguous.contains('.');
  return testimony.majority().value_or(points_group ? DecimalMark::comma : DecimalMark::point);
}

std::optional<Figure> figure_in(std::string_view cell, DecimalMark decimal) {
  const auto number = scan_number(cell);
  if (!number) {
    return parse_duration(cell).transform(
        [](const Rational& seconds) { return Figure{seconds, 0, 2}; });
  }
  auto amount = number->amount(decimal);
  if (!amount || number->bound != Bound::exact || number->is_ordinal) return std::nullopt;
  const std::string_view digits = number->digits;
  const std::size_t mark = digits.find(decimal == DecimalMark::point ? '.' : ',');
  Figure figure{std::move(*amount)};
  if (mark != std::string_view::npos) figure.places = static_cast<int>(digits.size() - mark - 1);
  if (figure.amount.sign() != 0) {
    figure.digits = static_cast<int>(
        std::count_if(digits.begin() + digits.find_first_of("123456789"),
                      digits.begin() + digits.find_last_of("123456789") + 1, is_digit));
  }
  return figure;
}

/// What can be seen of a row without arithmetic, coming from one direction.
struct Look {
  TotalLabel label = TotalLabel::none;
  bool is_outermost = false;  ///< No plain row lies beyond it.
  bool ends_section = false;  ///< A blank line or a heading does.
  bool has_gaps = false;      ///< It lacks words that the rows around it have.
  bool is_nameless = false;   ///< It has none at all, where they do.
  bool is_described = false;  ///< It has words of its own beside the label, as a company has.

  bool is_placed() const { return is_outermost || ends_section || has_gaps; }
};

class TotalFinder {
 public:
  TotalFinder(const Grid& grid, const Header& header, const Outline& outline, Findings& findings)
      : grid_(grid), outline_(outline), findings_(findings) {
    for (auto record = static_cast<std::uint32_t>(header.end()); record < grid.size(); ++record) {
      if (!findings.contains(record)) rows_.push_back(record);
    }
    for (std::size_t column = 0; column < outline.size(); ++column) {
      if (outline[column].form == Form::number && !names_a_numbering(header.texts[column])) {
        addends_.push_back({column, likely_mark(grid, rows_, column)});
      } else {
        label_columns_.push_back(column);
      }
    }
    for (const std::uint32_t record : rows_) labels_.push_back(label_of(record));
    total_labels_ = std::ranges::count_if(labels_, says_total);
  }

  void find() {
    if (rows_.size() < 2) return;
    sweep();
    std::ranges::reverse(rows_);
    std::ranges::reverse(labels_);
    is_upward_ = true;
    sweep();
  }

 private:
  TotalLabel label_of(std::uint32_t record) const {
    TotalLabel strongest = TotalLabel::none;
    bool is_first = true;
    for (std::size_t column = 0; column < grid_.extent(record); ++column) {
      const std::string_view cell = grid_.cell(record, column);
      if (cell.empty() || (is_digit(cell.front()) && is_digit(cell.back()))) continue;
      // Further along the row, "average" or "all" is a rating or a category.
      const TotalLabel label = total_label(cell);
      if (is_first || label >= TotalLabel::bare || cell.starts_with("Total")) {
        strongest = std::max(strongest, label);
      }
      is_first = false;
    }
    return strongest;
  }

  void read_figures(std::uint32_t record, Figures& figures) const {
    for (std::size_t i = 0; i < addends_.size(); ++i) {
      figures[i] = figure_in(grid_.cell(record, addends_[i].column), addends_[i].decimal);
    }
  }

  /// Whether a blank line or a heading comes between this row and the next of the sweep.
  bool breaks_after(std::size_t i) const {
    if (i + 1 == rows_.size()) return false;
    const auto [upper, lower] = std::minmax(rows_[i], rows_[i + 1]);
    const bool is_spaced = grid_.follows_blank(lower) && !grid_.follows_blank(upper);
    return lower - upper > 1 || is_spaced ||
           (outline_.size() > 1 && grid_.extent(rows_[i + 1]) == 1);
  }

  Look look_at(std::size_t i, std::size_t last_plain) const {
    Look look{labels_[i], i >= last_plain, breaks_after(i)};
    std::size_t words = 0;
    for (const std::size_t column : label_columns_) {
      if (!outline_[column].is_usually_filled) continue;
      const std::string_view cell = grid_.cell(rows_[i], column);
      const std::string_view before = grid_.cell(rows_[i > 0 ? i - 1 : 1], column);
      if (cell.empty() || (look.label != TotalLabel::none && looks_missing(cell))) {
        look.has_gaps = look.has_gaps || !looks_missing(before);
        continue;
      }
      ++words;
      if (look.label == TotalLabel::none) continue;
      if (total_label(cell) == TotalLabel::none) {
        look.is_described = look.is_described || cell != before;
      } else if (outline_[column].holds_figures()) {
        look.has_gaps = true;  // The label stands where a rank or a date belongs.
      }
    }
    look.is_nameless = look.has_gaps && words == 0 && look.label == TotalLabel::none;
    look.is_described = look.is_described && !look.has_gaps;
    return look;
  }

  std::optional<Finding> judge_total(const Look& look, const Agreement& sums,
                                     bool is_largest) const {
    const bool is_suspect = look.label == TotalLabel::outright || look.has_gaps;
    const bool adds_up =
        sums.terms > 1
            ? sums.is_most(sums.exact) ||
                  (sums.exact > 0 && sums.digits >= (is_suspect || look.is_outermost ? 2 : 4))
            : sums.is_most(sums.exact) && (is_suspect || (look.label == TotalLabel::bare &&
                                                          total_labels_ > 2 && !look.is_described));
    // A row with a description of its own needs more than a sum that chance could give.
    if (adds_up && (!look.is_described || sums.digits >= 3)) {
      return Finding{Standing::aside,
                     is_upward_ ? "a total of the rows below it" : "a total of the rows above it"};
    }
    const bool is_near = sums.is_most(sums.near) && sums.rows > 1;
    bool is_doubtful = adds_up || (is_suspect && (look.label != TotalLabel::opening || is_largest));
    if (look.is_described) {
      is_doubtful = adds_up || (is_largest && (look.is_placed() || is_near) &&
                                (look.label != TotalLabel::opening || is_near));
    } else if (look.is_placed()) {
      is_doubtful = is_doubtful || look.label == TotalLabel::bare || look.is_outermost || is_near;
    } else {
      const bool has_peers = total_labels_ > 2 && look.label == TotalLabel::bare;
      is_doubtful = is_doubtful || (!is_upward_ && is_largest && (is_near || has_peers));
    }
    if (!is_doubtful) return std::nullopt;
    return Finding{Standing::doubtful,
                   adds_up ? "it adds up other rows, but is described as they are"
                           : "it is labelled as a total, but is not the sum of other rows"};
  }

  static std::optional<Finding> judge_average(const Look& look, const Agreement& sums) {
    if (!look.is_placed()) return std::nullopt;
    if (sums.is_most(sums.averaged) && !look.is_described) {
      return Finding{Standing::aside, "an average of other rows"};
    }
    if (look.is_described && !sums.is_most(sums.averaged)) return std::nullopt;
    return Finding{Standing::doubtful, "it is labelled as an average"};
  }

  static std::optional<Finding> judge_unlabelled(const Look& look, const Agreement& sums,
                                                 bool is_largest) {
    const std::size_t agreeing = sums.exact + sums.rounded;
    const bool is_hinted = look.is_nameless || look.label == TotalLabel::whole;
    // How many digits must agree before it is no longer a coincidence such as 10, 20, 30.
    int telling_digits = 6;
    if (look.is_placed()) telling_digits = look.is_outermost ? 3 : 4;
    if (look.is_outermost && sums.terms > 2) telling_digits = 2;
    if (is_hinted) telling_digits = 1;
    if (sums.digits >= telling_digits + (sums.is_most(agreeing) ? 0 : 3)) {
      return Finding{Standing::doubtful, "it is the sum of other rows, but is not labelled so"};
    }
    if (is_hinted && is_largest && sums.rows > 1 &&
        (sums.is_most(sums.near) || (look.is_outermost && !look.is_described))) {
      return Finding{Standing::doubtful, "it stands where a total would, and is as large as one"};
    }
    return std::nullopt;
  }

  /// Compares each row with those before it. Going upward, this finds totals that head their rows.
  void sweep() {
    std::size_t last_plain = rows_.size() - 1;
    while (last_plain > 0 && (labels_[last_plain] >= TotalLabel::average)) --last_plain;
    // Only an unlabelled row can be outermost while a summary follows it.
    Ledger ledger(addends_.size());
    Figures figures(addends_.size());
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      const auto earlier = findings_.find(rows_[i]);
      if (earlier != findings_.end() && earlier->second.standing == Standing::aside) {
        ledger.open_section();
        continue;
      }
      read_figures(rows_[i], figures);
      Look look = look_at(i, last_plain + 1);
      look.is_outermost = look.is_outermost || i + 1 == rows_.size();
      const auto finding = i == 0 ? std::nullopt : judge(look, figures, ledger);
      if (finding && (earlier == findings_.end() || finding->standing == Standing::aside)) {
        findings_[rows_[i]] = *finding;
      }
      // A total at the head of the table has not been found yet, but must not be counted.
      const bool is_summary =
          findings_.contains(rows_[i]) || (i == 0 && says_total(look.label) && !look.is_described);
      if (!is_summary) ledger.add(figures);
      if (is_summary || look.ends_section || changes_group(i)) ledger.open_section();
    }
  }

  /// In a table with subtotals, one may cover just the rows that share the first cell.
  bool changes_group(std::size_t i) const {
    return total_labels_ > 0 && i > 0 && i + 2 < rows_.size() &&
           grid_.cell(rows_[i], 0) != grid_.cell(rows_[i + 1], 0) &&
           grid_.cell(rows_[i + 1], 0) == grid_.cell(rows_[i + 2], 0) &&
           !grid_.cell(rows_[i + 1], 0).empty();
  }

  std::optional<Finding> judge(const Look& look, const Figures& figures, Ledger& ledger) const {
    const bool is_largest = ledger.is_topped_by(figures);
    if (look.label == TotalLabel::none && !look.is_outermost && !look.is_nameless) {
      if (!is_largest) return std::nullopt;
      return judge_unlabelled(look, ledger.with_last_section(figures), is_largest);
    }
    const Agreement sums = ledger.with_best_run(figures);
    if (look.label == TotalLabel::average) return judge_average(look, sums);
    if (!says_total(look.label)) return judge_unlabelled(look, sums, is_largest);
    const auto finding = judge_total(look, sums, is_largest);
    if (finding && finding->standing == Standing::aside) ledger.close_sections(sums.rows);
    return finding;
  }

  const Grid& grid_;
  const Outline& outline_;
  Findings& findings_;
  std::vector<std::uint32_t> rows_;  ///< In the order of the sweep, as are the labels.
  std::vector<TotalLabel> labels_;
  std::size_t total_labels_ = 0;
  std::vector<Addend> addends_;
  std::vector<std::size_t> label_columns_;
  bool is_upward_ = false;
};

}  // namespace

void find_totals(const Grid& grid, const Header& header, const Outline& outline,
                 Findings& findings) {
  TotalFinder(grid, header, outline, findings).find();
}

}  // namespace adduce
