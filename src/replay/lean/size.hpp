// Whether an answer is small enough for Lean's kernel to recompute. A wrong guess here costs time
// or the level `lean`, and never soundness.
#pragma once

#include <optional>
#include <string>

#include "replay/lean/derivation.hpp"

namespace adduce::lean {

/// The limit that the answer is past, in words, if there is one.
std::optional<std::string> excess(const Derivation& derivation);

}  // namespace adduce::lean
