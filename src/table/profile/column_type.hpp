// The type of a column, judged from every one of its cells.
#pragma once

#include <string_view>

#include "table/profile/profile.hpp"
#include "table/read/grid.hpp"

namespace adduce {

/// Fills in the kind, role, units, missing marks and lifts.
void infer_type(const Spellings& spellings, ColumnProfile& column);

}  // namespace adduce
