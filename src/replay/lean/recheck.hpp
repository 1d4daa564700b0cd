// Has Lean check an answer: in full where it can, and otherwise given the attestations.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "replay/lean/derivation.hpp"
#include "replay/lean/toolchain.hpp"

namespace adduce::lean {

struct Recheck {
  std::string version;
  std::vector<std::string> axioms;
  /// The attestations that Lean took as given. With none, it recomputed the answer from the cells.
  std::size_t hypotheses = 0;
  std::optional<std::string> excess;  ///< Why there are any.
};

/// Refuses unless Lean accepts.
Recheck recheck(const Derivation& derivation, const Options& options);

}  // namespace adduce::lean
