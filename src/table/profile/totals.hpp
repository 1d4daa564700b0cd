// Rows that restate other rows. A label and arithmetic together set one aside; either alone, in
// the place where a summary would stand, leaves it in doubt.
#pragma once

#include "table/profile/finding.hpp"
#include "table/profile/header.hpp"
#include "table/profile/outline.hpp"

namespace adduce {

/// Adds to `findings`, which holds the notes and headings already.
void find_totals(const Grid& grid, const Header& header, const Outline& outline,
                 Findings& findings);

}  // namespace adduce
