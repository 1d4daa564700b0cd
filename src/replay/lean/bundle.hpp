// A folder with which someone who has Lean, Python and the source checks an answer without Adduce.
#pragma once

#include <filesystem>

#include "base/json.hpp"
#include "replay/lean/derivation.hpp"

namespace adduce::lean {

/// The version of the layout that docs/trust.md describes.
inline constexpr int bundle_format = 1;

/// Refuses a folder that holds anything, and an answer that is too large for Lean to recompute.
void export_bundle(const Derivation& derivation, const Json& certificate,
                   const std::filesystem::path& folder);

}  // namespace adduce::lean
