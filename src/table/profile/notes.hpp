// Records that are part of the page rather than of the table: titles, headings, notes, repeats.
#pragma once

#include "table/profile/finding.hpp"
#include "table/profile/header.hpp"
#include "table/profile/outline.hpp"

namespace adduce {

/// The header itself is among the findings, as doubtful, if it reads like a row of data.
Findings find_notes(const Grid& grid, const Header& header, const Outline& outline);

}  // namespace adduce
