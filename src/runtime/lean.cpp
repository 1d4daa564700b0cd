#include "runtime/lean.hpp"

#include "base/text.hpp"

namespace adduce {

void recheck_in_lean(const lean::Derivation& derivation, const lean::Options& options, Json& reply,
                     std::vector<std::string>& notes) {
  const auto [version, axioms, hypotheses, excess] = lean::recheck(derivation, options);
  reply.set("level", excess ? "recomputed" : "lean")
      .set("lean",
           Json::object({{"version", version}, {"axioms", axioms}, {"hypotheses", hypotheses}}));
  if (!excess) return;
  notes.push_back(
      fmt::format("Lean did not recompute the answer, because {}. It checked the derivation, given "
                  "{} that the plain evaluator recomputed.",
                  *excess, counted(hypotheses, "attestation")));
}

}  // namespace adduce
