#include "replay/lean/module.hpp"

#include <map>

#include "replay/lean/cells.hpp"

namespace adduce::lean {
namespace {

// lean/bundle/check.py holds a bundle's module to these two, letter for letter.
constexpr std::string_view opening = R"(import Adduce.Thm.Fast
open Adduce
set_option maxRecDepth 1000000
set_option maxHeartbeats 0

)";
constexpr std::string_view recomputing_theorem = R"(
theorem answer : Certified (sourceOf catalog readings) goal value grade :=
  certified_by_recomputing steps (by decide +kernel)

#print axioms answer
)";

constexpr std::string_view conditional_theorem = R"(
theorem answer (readings : List Table) (counted : {0} = readings.length){1} :
    Certified ⟨catalog, readings⟩ goal value grade :=
  certified_if_attested steps {2} (by decide +kernel) counted ⟨{3}trivial⟩

#print axioms answer
)";

class Definitions {
 public:
  /// Those that both kinds of module have.
  explicit Definitions(const Derivation& derivation) {
    define("catalog", "List Lift", term_of(derivation.table.catalog()));
    define("goal", "Expr", shared(derivation.goal));
    define("value", "Value", shared(derivation.value));
    define("grade", "Grade", fmt::format(".{}", name(derivation.grade)));
    const auto share = [this](const auto& item) { return shared(item); };
    define("steps", "List Step",
           list(derivation.steps, [&](const Step& step) { return step_term(step, share, share); }));
  }

  void define(std::string_view name, std::string_view type, const Term& term) {
    text_ += fmt::format("noncomputable def {} : {} := {}\n", name, type, term);
  }

  /// A name for the term, the same each time that it comes.
  Term shared(std::string_view stem, std::string_view type, Term term) {
    const auto [known, is_new] =
        names_.try_emplace(std::move(term), fmt::format("{}_{}", stem, names_.size() + 1));
    if (is_new) define(known->second, type, known->first);
    return known->second;
  }
  Term shared(const Expr& expr) { return shared("expr", "Expr", term_of(expr)); }
  Term shared(const Value& value) { return shared("value", "Value", term_of(value)); }

  const std::string& text() const { return text_; }

 private:
  std::string text_{opening};
  std::map<Term, std::string> names_;
};

}  // namespace

std::string recomputing_module(const Derivation& derivation) {
  Definitions definitions(derivation);
  std::vector<Term> readings;
  readings.reserve(derivation.readings.size());
  for (std::size_t reading = 0; reading < derivation.readings.size(); ++reading) {
    readings.push_back(packed_table(derivation.view(reading), [&](Term column) {
      return definitions.shared("column", "Column", std::move(column));
    }));
  }
  definitions.define("readings", "List Packed", list(readings));
  return definitions.text() + std::string(recomputing_theorem);
}

std::string conditional_module(const Derivation& derivation) {
  Definitions definitions(derivation);
  std::string hypotheses;
  std::string names;
  std::vector<Term> attested;
  for (const Step& step : derivation.steps) {
    if (step.rule != Rule::attest) continue;
    const Term query = definitions.shared(step.expr);
    const Term value = definitions.shared(step.value);
    attested.push_back(fmt::format("({}, {}, {})", step.reading, query, value));
    hypotheses +=
        fmt::format("\n    (attestation_{} : (Claim.stored {} {} {}).Holds ⟨catalog, readings⟩)",
                    attested.size(), step.reading, query, value);
    names += fmt::format("attestation_{}, ", attested.size());
  }
  return definitions.text() + fmt::format(conditional_theorem, derivation.readings.size(),
                                          hypotheses, list(attested), names);
}

}  // namespace adduce::lean
