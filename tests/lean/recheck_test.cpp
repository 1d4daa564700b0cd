// What real Lean accepts and rejects, by the path that `--lean` takes.
#include "replay/lean/recheck.hpp"

#include <gmock/gmock.h>

#include <set>

#include "replay/lean/module.hpp"
#include "support/tables.hpp"
#include "table/query/planner.hpp"

namespace adduce::testing {
namespace {

using ::testing::StartsWith;

constexpr std::string_view stock = R"(colour,code,size,price,sold,lap
Red,a1,2,2.5,03/04/2024,0:01:30
red,A1,-4,10,04/03/2024,0:59:59
"blue 3 May 1999, 45.75",007,<=1,,05/05/2023,1:00:00
Grün 2005–06,B2,5,123456789012345678901234.5,01/02/2024,27:03:04
)";

lean::Derivation derived(std::string_view goal, const Table& table,
                         Missing missing = Missing::skip) {
  const auto proof = prove(goal_for(table, goal), table, missing, evaluate_plainly);
  if (!proof) refuse(proof.error().refusal);
  return lean::derivation_of(proof->evidence, table, missing);
}

lean::Derivation total_of_red() {
  return derived(R"(rows | where [colour] = "red" | sum [price])",
                 generated_table(std::string(stock)));
}

std::string verdict_on(const std::string& module) {
  const auto axioms = attempt([&] { return lean::Toolchain({}).accept(module); });
  if (axioms) return "accepted";
  return fmt::format("{}: {}", name(axioms.error().cause), axioms.error().message);
}

const auto is_false_in_lean =
    StartsWith("lean_rejected: `lean` rejects the answer: error: Tactic `decide`");

// The differential tests run the Spec compiled. This shows that Lean's kernel can run it too.
TEST(Lean, RecomputesEveryOperator) {
  const Table table = generated_table(std::string(stock));
  const std::vector<std::string_view> goals = {
      R"(let n = rows | count; {
        logic: rows | where ([size] < 2 or not [size] <= 2) and [size] != 3 and n >= -9
                    | where [price] is missing or [price] between 1 and 11 or [size] > n | count,
        text: rows | where [colour] contains "ün" or [colour] mentions "may" or [code] in ("a1")
                   | where [colour] starts_with "g" or [colour] ends_with "D" | get [code],
        sums: abs(-n * 2 / 3) + round(n / 3, 1) - floor(sqrt(n + 1)) + ceiling(0.5),
        across: least(n, 1) + greatest(n, 1) + row_sum(n, 1) + row_mean(n, 1) + coalesce(n, 1),
        choice: if n = 4 then seconds(rows | max [lap]) else hour(time("09:30")),
        windows: rows | derive { w: position() + lag([price]) + change([price]) }
                      | select x: [w] + share([price]) + running_sum([price]) | min [x] })",
      R"(let blue = rows | where [code] = "007"; {
        numbers: blue | get (number([colour]) + number([colour], 2)),
        parts: blue | get (year([colour]) + quarter([colour]) + month([colour]) + day([colour])),
        date: blue | get (date([colour]) + 1), weekday: blue | get weekday([colour]),
        months: blue | get year_month([colour]), quarters: blue | get year_quarter([colour]),
        season: rows | last | where year([colour]) > 2000 | count })",
      R"({ groups: rows | group [colour] { n: count, m: mean [price] } | argmax [n] | get [m],
        turned: rows | first 2 | unpivot [size], [price] | sort [value] | get [column],
        down: rows | sort [code] descending | distinct [code], mode: rows | mode [colour],
        ends: (rows | top 2 [price] | sum [price]) + (rows | bottom 1 [price] | median [price]),
        tied: rows | top 2 least([price], 2) | count, least: rows | argmin [lap] | get [code],
        second: rows | nth_highest 2 [lap] | nth_lowest 1 [lap] | get [code],
        near: rows | after [code] = "a1" | next [code] = "A1" | count,
        far: rows | before [code] = "B2" | previous [code] = "A1" | count,
        spread: (rows | variance [price]) + (rows | population_variance [price]),
        roots: (rows | stdev [price]) + (rows | population_stdev [price]),
        together: rows | correlation seconds([lap]), [price] })",
      "rows | where year([sold]) = 2024 | select [colour], [size]"};
  std::set<Op> covered;
  for (const std::string_view goal : goals) {
    const lean::Derivation derivation = derived(goal, table);
    walk(derivation.goal, [&](const Expr& part) { covered.insert(part->op); });
    EXPECT_EQ(verdict_on(lean::recomputing_module(derivation)), "accepted") << goal;
  }
  EXPECT_EQ(covered.size(), std::to_underlying(Op::correlation) + 1U);
}

TEST(Lean, RecomputesWithUnitsAndWithMissingCellsAsUnknowns) {
  const auto derivation = derived(
      R"((rows | where [code] = "a1" | mean ([price] * [price] / 2)) > (rows | count [price]))",
      generated_table(std::string(stock), "colour"), Missing::strict);
  EXPECT_EQ(verdict_on(lean::recomputing_module(derivation)), "accepted");
}

TEST(Lean, RejectsAWrongAnswer) {
  lean::Derivation derivation = total_of_red();
  EXPECT_EQ(verdict_on(lean::recomputing_module(derivation)), "accepted");
  derivation.value = Value::of_number(13);
  EXPECT_THAT(verdict_on(lean::conditional_module(derivation)), is_false_in_lean);
  for (lean::Step& step : derivation.steps) step.value = derivation.value;
  EXPECT_THAT(verdict_on(lean::recomputing_module(derivation)), is_false_in_lean);
}

TEST(Lean, RejectsAChangedCell) {
  lean::Derivation derivation = total_of_red();
  std::string changed(stock);
  derivation.table = generated_table(changed.replace(changed.find("2.5"), 3, "2.6"));
  EXPECT_THAT(verdict_on(lean::recomputing_module(derivation)), is_false_in_lean);
}

TEST(Lean, RejectsALiftOutsideTheCatalog) {
  lean::Derivation derivation = total_of_red();
  Profile profile = derivation.table.profile();
  profile.columns.at(3).lifts.erase(Operation::sum);
  derivation.table = must(Table::open(must(decode_source("t.csv", std::string(stock))), profile));
  EXPECT_THAT(verdict_on(lean::recomputing_module(derivation)), is_false_in_lean);
  EXPECT_THAT(verdict_on(lean::conditional_module(derivation)), is_false_in_lean);
}

TEST(Lean, RejectsAnAnswerThatLeavesOutAReading) {
  lean::Derivation derivation =
      derived("rows | max year([sold])", generated_table(std::string(stock)));
  ASSERT_EQ(derivation.steps.back().premises.size(), 2U);
  derivation.steps.back().premises.pop_back();
  EXPECT_THAT(verdict_on(lean::recomputing_module(derivation)), is_false_in_lean);
}

// No generated module is like these. Each gets past the gates before the one that it is for.

TEST(Gates, AWarningIsAnError) {
  EXPECT_EQ(verdict_on("theorem answer : 1 = 2 := sorry\n#print axioms answer\n"),
            "lean_rejected: `lean` rejects the answer: error: declaration uses `sorry`");
}

TEST(Gates, AxiomsAreKnownByTheirExactNames) {
  EXPECT_EQ(verdict_on("axiom Quot.sound' : 1 = 2\ntheorem answer : 1 = 2 := Quot.sound'\n"
                       "#print axioms answer\n"),
            "lean_rejected: the Lean proof rests on the axiom Quot.sound'");
  EXPECT_THAT(verdict_on("theorem other : 1 = 1 := rfl\n"),
              StartsWith("lean_rejected: Lean did not list the axioms"));
}

TEST(Gates, LeancheckerCatchesAProofThatSkippedTheKernel) {
  EXPECT_THAT(verdict_on("set_option debug.skipKernelTC true\n"
                         "theorem wrong : 1 = 2 := by decide +kernel\n"
                         "theorem answer : (1 = 2) = True := eq_true wrong\n"
                         "#print axioms answer\n"),
              StartsWith("lean_rejected: `leanchecker` rejects the answer"));
}

}  // namespace
}  // namespace adduce::testing
