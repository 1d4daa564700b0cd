// Tells the asker which words stopped the reader.
#pragma once

#include <optional>

#include "reading/chart.hpp"

namespace adduce::reading {

/// Names the words that fit nothing in the table, if there are any, and what comes near them.
std::optional<Refusal> unplaced_words(const Chart& chart);

/// What to try when the words are known, but make no goal.
std::string general_remedy(const Chart& chart);

}  // namespace adduce::reading
