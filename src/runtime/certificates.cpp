// `verify` and `show`.
#include "replay/lean/bundle.hpp"
#include "replay/verify.hpp"
#include "runtime/lean.hpp"
#include "runtime/reply.hpp"
#include "runtime/runtime.hpp"
#include "runtime/sources.hpp"
#include "runtime/store.hpp"

namespace adduce {
namespace {

/// A rejection of what was just recomputed is a fault of ours, and so an error.
Json without_lean(const Refusal& refusal) {
  if (refusal.cause < Cause::lean_missing || refusal.cause > Cause::lean_failed) refuse(refusal);
  return reply("incomplete")
      .set("cause", name(refusal.cause))
      .set("message", "the certificate was recomputed, but " + refusal.message)
      .set("remedy", refusal.remedy);
}

}  // namespace

Json verify(const VerifyRequest& request) {
  return guarded([&] {
    const Json certificate = load_certificate(request.certificate);
    // No sidecar is looked for: it may have come from whoever sent the certificate.
    Verifier verifier{.open = [&](const auto& file) { return open_table(file, request.options); },
                      .accepts_profile = request.accept_profile};
    for (const std::string& path : request.sources)
      verifier.sources.push_back(must(read_source(path)));
    if (request.options.profile_path) load_profile(*request.options.profile_path);

    Verification verification = verify(certificate, verifier);
    if (verification.verdict != Verification::Verdict::valid) {
      Json result =
          reply(verification.verdict == Verification::Verdict::invalid ? "invalid" : "incomplete");
      return result.set("cause", verification.cause)
          .set("message", verification.message)
          .set("remedy", verification.remedy);
    }
    Json result =
        reply("valid").set("level", "recomputed").set("certifies", certificate["verdict"]);
    if (request.lean) {
      const auto rechecked = attempt([&] {
        recheck_in_lean(*verification.derivation, *request.lean, result, verification.notes);
      });
      if (!rechecked) return without_lean(rechecked.error());
    }
    if (request.bundle_folder) {
      lean::export_bundle(*verification.derivation, certificate, *request.bundle_folder);
      result.set("bundle", *request.bundle_folder);
    }
    describe_answer(certificate, result);
    std::string_view gate = "no question";
    if (verification.objections) gate = verification.objections->empty() ? "passed" : "failed";
    return result.set("gate", gate)
        .set("objections", verification.objections.value_or(std::vector<std::string>{}))
        .set("source", verification.source)
        .set("notes", verification.notes)
        .set("certificate", Json::object({{"id", certificate["id"]}}));
  });
}

Json show(const std::string& path_or_id) {
  return guarded([&] {
    const Json certificate = load_certificate(path_or_id);
    Json result = reply("done").set("certifies", certificate["verdict"].string());
    if (certificate["verdict"] == "abstained") {
      if (certificate["question"].is<std::string>())
        result.set("question", certificate["question"]);
      result.set("cause", certificate["cause"].string())
          .set("message", certificate["message"].string());
    } else {
      describe_answer(certificate, result);
      result.set("steps", certificate["steps"]);
    }
    return result.set("sources", certificate["sources"])
        .set("certificate", Json::object({{"id", certificate["id"].string()}}));
  });
}

}  // namespace adduce
