#include "table/engine/engine.hpp"

#include <gtest/gtest.h>

#include "lang/display.hpp"
#include "lang/row_unit.hpp"
#include "support/generate.hpp"
#include "support/tables.hpp"

namespace adduce::testing {
namespace {

/// Everything that an evaluation says, in a form that reads well when two differ.
std::string described(const Result<Evaluation>& result) {
  if (!result) return fmt::format("{}: {}", name(result.error().cause), result.error().message);
  std::string text = answer_json(result->value).canonical() + (is_tie(result->value) ? " tie" : "");
  if (const Quantity* exact = result->value.quantity()) text += " = " + exact->amount.fraction();
  if (result->value.unit()) text += " in " + result->value.unit()->name;
  text += "\nfates:";
  for (const Fate fate : result->fates) text += fmt::format(" {}", std::to_underlying(fate));
  text += "\ncited:";
  for (const Origin row : result->cited) text += fmt::format(" {}", row);
  return text;
}

TEST(Engine, EqualsThePlainEvaluatorOnRandomTablesAndGoals) {
  Random random;
  int answered = 0;
  for (int i = 0; i < cases(500); ++i) {
    const std::string csv = random_csv(random);
    const Table table = generated_table(csv, random.one_in(5) ? "colour" : "");
    for (int j = 0; j < 10; ++j) {
      const std::string text = random_goal(random);
      const Missing missing = random.one_in(6) ? Missing::strict : Missing::skip;
      const Expr goal = inline_lets(goal_for(table, text).expr);
      const auto all = must(alternatives(table.doubts(columns_read(goal, table.schema()))));
      const View view(table, goal, all[random.next() % all.size()], missing);
      const auto plain = evaluate_plainly(goal, view);
      ASSERT_EQ(described(evaluate_by_engine(goal, view)), described(plain))
          << text << (missing == Missing::strict ? " (strict)\n" : "\n") << csv;
      answered += plain ? 1 : 0;
    }
  }
  EXPECT_GT(answered, cases(2'500));
  RecordProperty("answered", answered);
}

}  // namespace
}  // namespace adduce::testing
