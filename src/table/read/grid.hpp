// A file's records as rows of trimmed cells, before anything is known of what they mean.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "table/read/source_file.hpp"

namespace adduce {

struct ScannedField;

/// Numbers of records in a grid, ascending.
using Records = std::span<const std::uint32_t>;

/// Holds offsets into the file, which must outlive it. Blank lines are not records.
class Grid {
 public:
  /// Refuses a broken quote, a file with no cell, and one that is past a limit.
  Grid(const SourceFile& file, char delimiter);

  const std::string& path() const { return file_->path; }
  char delimiter() const { return delimiter_; }
  std::size_t size() const { return records_.size(); }

  std::size_t line(std::size_t record) const { return records_[record].line; }
  bool follows_blank(std::size_t record) const { return records_[record].follows_blank; }
  /// The number of fields as written, empty ones included.
  std::size_t width(std::size_t record) const { return records_[record].width; }
  /// The number of fields up to the last filled one.
  std::size_t extent(std::size_t record) const { return records_[record].extent; }
  std::size_t filled(std::size_t record) const;

  /// Empty beyond the end of a short record.
  std::string_view cell(std::size_t record, std::size_t column) const;
  /// Up to the last filled one.
  std::vector<std::string_view> cells(std::size_t record) const;
  std::string_view first_filled(std::size_t record) const;
  bool same_cells(std::size_t a, std::size_t b) const;

 private:
  struct Cell {
    std::uint32_t offset;
    std::uint32_t length : 31;
    bool is_rewritten : 1;  ///< The offset is into `rewritten_`.
  };
  struct Record {
    std::uint32_t first_cell;
    std::uint32_t line;
    std::uint16_t width;
    std::uint16_t extent;
    bool follows_blank;
  };

  Cell store(const ScannedField& field);

  const SourceFile* file_;
  char delimiter_;
  std::vector<Record> records_;
  std::vector<Cell> cells_;
  std::string rewritten_;  ///< The cells that had doubled quotes or full-width digits.
};

/// The distinct cells of one column over some records, in order of first appearance.
struct Spellings {
  struct Spelling {
    std::string_view text;
    std::uint32_t count = 0;
    std::uint32_t first_record = 0;
  };
  std::vector<Spelling> distinct;
  std::vector<std::uint32_t> codes;  ///< For each record, its place in `distinct`.
};

Spellings spellings_of(const Grid& grid, Records records, std::size_t column);

/// Those of `records` that repeat an earlier one cell for cell, ascending.
std::vector<std::uint32_t> find_duplicates(const Grid& grid, Records records);

}  // namespace adduce
