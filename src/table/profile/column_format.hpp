// How the cells of one column are to be read in one file: the profile's word, then the file's.
#pragma once

#include <string_view>

#include "table/profile/profile.hpp"
#include "table/profile/sheet.hpp"
#include "table/read/cell.hpp"

namespace adduce {

struct ColumnFormat {
  CellFormat cells;
  bool has_convention = false;  ///< Some cell depends on the decimal mark or on the date order.
  /// A cell that reads two ways, when nothing settles which; `cells` then has the first.
  std::string_view doubtful_cell;

  bool is_in_doubt() const { return !doubtful_cell.empty(); }
};

ColumnFormat format_of(const ColumnProfile& column, const Spellings& spellings, const Sheet& sheet);

}  // namespace adduce
