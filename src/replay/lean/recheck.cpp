#include "replay/lean/recheck.hpp"

#include <algorithm>

#include "replay/lean/module.hpp"
#include "replay/lean/size.hpp"

namespace adduce::lean {

Recheck recheck(const Derivation& derivation, const Options& options) {
  const Toolchain toolchain(options);
  auto too_large = excess(derivation);
  if (!too_large) return {toolchain.version(), toolchain.accept(recomputing_module(derivation))};
  return {toolchain.version(), toolchain.accept(conditional_module(derivation)),
          static_cast<std::size_t>(std::ranges::count(derivation.steps, Rule::attest, &Step::rule)),
          std::move(too_large)};
}

}  // namespace adduce::lean
