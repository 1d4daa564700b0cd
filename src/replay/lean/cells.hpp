// A table's cells in the form that lean/Adduce/Spec/Packed.lean defines.
#pragma once

#include <functional>

#include "replay/lean/term.hpp"
#include "table/query/view.hpp"

namespace adduce::lean {

/// Whether a cell is packed as a number on its column's scale, and not in its dictionary.
bool is_on_scale(const Value& cell);

/// A `Packed`. `share` may replace the term of each `Column` by a name.
Term packed_table(const View& view, const std::function<Term(Term)>& share = std::identity());

}  // namespace adduce::lean
