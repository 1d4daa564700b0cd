// Parsing, checking, printing and English.
#include "lang/syntax.hpp"

#include <gtest/gtest.h>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "lang/check.hpp"
#include "lang/english.hpp"
#include "support/generate.hpp"

namespace adduce::testing {
namespace {

using Examples = std::initializer_list<std::pair<const char*, const char*>>;

Result<Checked> checked(std::string_view goal, const Definitions& definitions = {}) {
  return parse(goal).and_then(
      [&](const Expr& expr) { return check(expr, generated_schema(), definitions); });
}

std::string repeated(const std::string& text, std::size_t times) {
  return join(std::vector(times, text), "");
}

// clang-format off
TEST(Syntax, PrintsOneCanonicalText) {
  for (const auto& [typed, canonical] : Examples{
      {"rows|where([SIZE]>=2.50)|count", "rows | where [size] >= 2.5 | count"},
      {"(1 + 2) * 3 - (4 - 5) + (6 * 7)", "(1 + 2) * 3 - (4 - 5) + 6 * 7"},
      {"rows | sort [size] ascending | first 1", "rows | sort [size] | first"},
      {"rows | where [size] not in (1)", "rows | where not ([size] in (1))"},
      {"rows | where not [size] is missing", "rows | where [size] is not missing"},
      {"rows | select { [a]]b]: 1e3, size: [size] }", "rows | select [a]]b]: 1000, [size]"},
      {"let n = rows | count in n", "let n = rows | count; n"},
      {R"(rows | where [sold] < "2024-01-02" or [code] = 7)", R"(rows | where [sold] < 2024-01-02 or [code] = "7")"}}) {
    EXPECT_EQ(print(must(checked(typed)).expr), canonical);
  }
}

TEST(Syntax, AnErrorHasACauseAPlaceAndOftenARemedy) {
  struct Example { std::string_view goal; Cause cause; std::string_view place; std::string_view words; };
  using enum Cause;
  for (const auto& [goal, cause, place, words] : std::initializer_list<Example>{
      {"", syntax_error, "", "but the goal ends"},
      {"rows | summ [size]", syntax_error, "summ", "Did you mean `sum`?"},
      {"rows | sum [size", syntax_error, "[size", "no closing ]"},
      {"rows | where [colour] = \"red", syntax_error, "\"red", "no closing quote"},
      {"rows | where [colour] = “red”", syntax_error, "“", "straight double quotes"},
      {"rows | sum [size] - 5", syntax_error, "-", "in parentheses"},
      {"rows | top 0 [size]", syntax_error, "0", "from 1 up"},
      {"rows | select 1 + 2", syntax_error, "1 + 2", "needs a name"},
      {"rows | select []: 1", syntax_error, "[]", "expected a name"},
      {"1 < 2 < 3", syntax_error, "<", "the end of the goal"},
      {"2023-02-29", syntax_error, "2023-02-29", "no such date"},
      {"007", syntax_error, "007", "If it is a code"},
      {"sqr(2)", syntax_error, "sqr", "Did you mean `sqrt`?"},
      {"abs(1, 2)", syntax_error, "abs(1, 2)", "cannot take 2 arguments"},
      {"time(\"25:00\")", syntax_error, "time(\"25:00\")", "not a time"},
      {"rows | sum [prise]", unknown_column, "[prise]", "Did you mean [price]?"},
      {"rows | select [size] | sum [price]", unknown_column, "[price]", "The columns here are [size]."},
      {"rows | sum [colour]", type_error, "sum [colour]", "does not apply to [colour] (text)"},
      {"rows | sum size", type_error, "size", "A column is written [size]"},
      {"rows | where [size]", type_error, "where [size]", "needs a condition"},
      {"rows | where [sold] = 2024", type_error, "[sold] = 2024", "year(…)"},
      {"rows | argmax [colour]", type_error, "argmax [colour]", "cannot rank"},
      {"rows | count ([size] > 1)", type_error, "count ([size] > 1)", "where … | count"},
      {"rows | derive { Size: 1 }", type_error, "derive { Size: 1 }", "already a column"},
      {"rows | unpivot [size], [sold]", type_error, "[sold]", "of one type"},
      {"rows | count | first", type_error, "first", "needs rows"},
      {"sum [size]", type_error, "sum [size]", "Begin it with rows |"},
      {"[size]", type_error, "[size]", "no row here"},
      {"rows + 1", type_error, "rows", "a single value"},
      {"round(1, 0.5)", type_error, "0.5", "whole number"}}) {
    const auto result = checked(goal);
    ASSERT_FALSE(result) << goal;
    const Refusal& refusal = result.error();
    const auto [begin, end] = refusal.place.value();
    EXPECT_EQ(name(refusal.cause), name(cause)) << goal;
    EXPECT_EQ(goal.substr(begin, end - begin), place) << goal;
    EXPECT_TRUE((refusal.message + refusal.remedy).contains(words)) << refusal.message << refusal.remedy;
  }
}

TEST(English, SaysWhatTheGoalMeans) {
  for (const auto& [goal, words] : Examples{
      {"rows | where [size] >= 2 | count", "the number of rows where “size” is at least 2"},
      {"rows | argmax [size] | get [code]", "the “code” of the row with the highest “size”"},
      {"rows | where [size] != 1 or [size] < 0 and not [colour] = \"red\" | mean [price]",
       "the mean of “price” over the rows where “size” is something other than 1 or (“size” is less than 0 and “colour” is not “red”)"},
      {"rows | where year([sold]) = 2024 | group [colour] { t: sum [price] } | argmax [t] | get [colour]",
       "the “colour” with the highest sum of “price”, among the rows where the year of “sold” is 2024"},
      {"rows | group [colour] { n: count } | bottom 2 [n] | get [colour]",
       "the 2 values of “colour” with the lowest number of rows"},
      {"rows | where true | group [colour] { n: count } | count",
       "the number of groups in (the rows where yes, grouped by “colour”, each group with “n” (the number of its rows))"},
      {"rows | distinct [colour] | count", "the number of different values of “colour” among all rows"},
      {"rows | get [size] | count", "the number of filled values of “size” among all rows"},
      {"rows | nth_lowest 12 [lap] | select [code]", "“code” for the row with the 12th lowest “lap”"},
      {"(rows | max [size]) - 1 > 2", "whether ((the highest “size” among all rows) minus 1) is more than 2"},
      {"round(1.5, 1)", "1.5 rounded to 1 decimal place"},
      {"round(150, -2)", "150 rounded to the nearest 100"},
      {"number(\"3-1\", 2)", "the 2nd number in “3-1”"}}) {
    EXPECT_EQ(english(must(checked(goal)).expr), words);
  }
}
// clang-format on

TEST(Syntax, RefusesGoalsPastTheLimits) {
  const std::size_t depth = limits::goal_depth;
  EXPECT_TRUE(checked("1" + repeated("+1", depth - 1)));
  for (const std::string& goal :
       {"1" + repeated("+1", depth), repeated("(", 60'000), repeated("not ", 15'000),
        repeated("-", 60'000), "rows" + repeated("|last", depth),
        repeated(" ", limits::goal_bytes) + "1"}) {
    EXPECT_EQ(checked(goal).error().cause, Cause::limit_exceeded) << goal.substr(0, 20);
  }
  const Expr doubling = must(checked("let x = 1; " + repeated("let x = x + x; ", 40) + "x")).expr;
  EXPECT_EQ(attempt([&] { return inline_lets(doubling); }).error().cause, Cause::limit_exceeded);
}

TEST(Check, WritesOutDefinitionsSoThatTheResultStandsAlone) {
  const Definitions definitions = {{"worth", must(parse("let n = [size]; n * [price]"))},
                                   {"loop", must(parse("[loop] + 1"))}};
  const std::string text =
      print(must(checked("let n = 2; rows | sum (n * [Worth])", definitions)).expr);
  EXPECT_EQ(text, "let n = 2; rows | sum n * (let n = [size]; n * [price])");
  EXPECT_TRUE(checked(text));
  EXPECT_EQ(checked("rows | sum [loop]", definitions).error().cause, Cause::bad_profile);
}

TEST(Syntax, RandomGoalsSurvivePrintingAndCheckingAndHaveEnglish) {
  Random random;
  std::set<Op> seen;
  for (int i = 0; i < cases(3'000); ++i) {
    const std::string text = random_goal(random);
    SCOPED_TRACE(text);
    const Expr typed = must(parse(text));
    const Expr goal = must(check(typed, generated_schema())).expr;
    ASSERT_TRUE(identical(must(parse(print(typed))), typed)) << print(typed);
    ASSERT_TRUE(identical(must(checked(print(goal))).expr, goal)) << print(goal);
    const std::string words = english(goal);
    ASSERT_FALSE(words.empty() || words.contains('|') || words.contains('{')) << words;
    walk(goal, [&](const Expr& part) { seen.insert(part->op); });
  }
  EXPECT_EQ(seen.size(), std::to_underlying(Op::correlation) + 1U)
      << "some operator was never generated";
}

TEST(Syntax, DamagedGoalsAreRefusedInPlaceOrStillRoundTrip) {
  Random random;
  int accepted = 0;
  for (int i = 0; i < cases(3'000); ++i) {
    std::string text = print(must(parse(random_goal(random))));
    text.replace(random.next() % text.size(), random.between(0, 3),
                 random.pick({"", "(", ")", "|", "-", "\"", "]", ",", " in ", "\xC3"}));
    SCOPED_TRACE(text);
    const auto goal = checked(text);
    if (goal) {
      ++accepted;
      ASSERT_TRUE(identical(must(parse(print(goal->expr))), goal->expr));
    } else {
      ASSERT_LE(goal.error().place.value().end, text.size());
    }
  }
  EXPECT_GT(accepted, cases(50));
}

}  // namespace
}  // namespace adduce::testing
