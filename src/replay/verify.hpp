// Checks a certificate by making it again: from the source, with the plain evaluator, and taking
// from the certificate only what was asked. Whatever else it says must then come out the same.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/json.hpp"
#include "replay/lean/derivation.hpp"
#include "table/table.hpp"

namespace adduce {

struct Verifier {
  std::vector<std::shared_ptr<const SourceFile>> sources;
  /// The source under a profile that the verifier trusts: inferred, or their own.
  std::function<Result<Table>(const std::shared_ptr<const SourceFile>&)> open;
  /// They have read the certificate's profile, and accept it.
  bool accepts_profile = false;
};

struct Verification {
  enum class Verdict : std::uint8_t { valid, invalid, incomplete };
  Verdict verdict = Verdict::incomplete;
  std::string cause;  ///< Unless valid; docs/output.md lists these.
  std::string message;
  std::string remedy;
  std::string source;                                  ///< The path of the source that matched.
  std::optional<std::vector<std::string>> objections;  ///< The gate's, if there is a question.
  std::vector<std::string> notes;
  std::optional<lean::Derivation> derivation;  ///< If valid: as it was made again.
};

Verification verify(const Json& certificate, const Verifier& verifier);

}  // namespace adduce
