// The Lean module of an answer: data, and one theorem from a fixed template.
#pragma once

#include <string>

#include "replay/lean/derivation.hpp"

namespace adduce::lean {

/// Its theorem says that the goal has the value over these cells, at this grade.
std::string recomputing_module(const Derivation& derivation);

/// Its theorem says so of any table of which the attestations are true, and holds no cells.
std::string conditional_module(const Derivation& derivation);

}  // namespace adduce::lean
