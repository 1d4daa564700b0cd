// `verify` and `show`.
#include "replay/verify.hpp"
#include "runtime/reply.hpp"
#include "runtime/runtime.hpp"
#include "runtime/sources.hpp"
#include "runtime/store.hpp"

namespace adduce {

Json verify(const VerifyRequest& request) {
  return guarded([&] {
    const Json certificate = load_certificate(request.certificate);
    // No sidecar is looked for: it may have come from whoever sent the certificate.
    Verifier verifier{.open = [&](const auto& file) { return open_table(file, request.options); },
                      .accepts_profile = request.accept_profile};
    for (const std::string& path : request.sources)
      verifier.sources.push_back(must(read_source(path)));
    if (request.options.profile_path) load_profile(*request.options.profile_path);

    const Verification verification = verify(certificate, verifier);
    if (verification.verdict != Verification::Verdict::valid) {
      Json result =
          reply(verification.verdict == Verification::Verdict::invalid ? "invalid" : "incomplete");
      return result.set("cause", verification.cause)
          .set("message", verification.message)
          .set("remedy", verification.remedy);
    }
    Json result =
        reply("valid").set("level", "recomputed").set("certifies", certificate["verdict"]);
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
