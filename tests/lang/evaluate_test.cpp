// What each operator means. Every expected value was worked out apart from the evaluator.
#include "lang/evaluate.hpp"

#include <gtest/gtest.h>

#include "base/calendar.hpp"
#include "base/text.hpp"
#include "lang/check.hpp"
#include "lang/display.hpp"
#include "lang/syntax.hpp"

namespace adduce {
namespace {

/// In a number column, "?" is unknown and "<5" is at most 5.
Value cell(std::string_view text, Kind kind) {
  if (text.empty()) return {};
  if (kind == Kind::text) return Value::of_text(std::string(text));
  if (kind == Kind::code) return Value::of_code(std::string(text));
  if (kind == Kind::date) return Value::of_quantity(kind, parse_iso_date(text).value());
  if (const auto number = Rational::parse(text)) return Value::of_number(*number);
  return Value::of_unknown({.high = Rational::parse(text.substr(1)), .source = std::string(text)});
}

struct Sample {
  Schema schema;
  std::vector<std::string_view> lines;

  Result<Evaluation> run(std::string_view goal) const {
    Input input{.fates = std::vector(lines.size(), Fate::used),
                .cite = [](Origin row) { return fmt::format("line {}", row + 2); }};
    for (const Field& field : schema) input.rows.columns.push_back(field.name);
    for (Origin origin = 0; origin < lines.size(); ++origin) {
      Row& row = input.rows.rows.emplace_back(Row{.origins = {origin}, .place = origin});
      for (const std::string_view text : split(lines[origin], ',')) {
        row.cells.push_back(cell(text, schema[row.cells.size()].type.kind));
      }
    }
    return attempt(
        [&] { return must(evaluate(must(check(must(parse(goal)), schema)).expr, input)); });
  }

  /// Each goal with its value as displayed, or with the cause of its refusal after a "!".
  void gives(std::initializer_list<std::pair<const char*, const char*>> examples) const {
    for (const auto& [goal, expected] : examples) {
      const auto result = run(goal);
      EXPECT_EQ(result ? display(result->value) : fmt::format("!{}", name(result.error().cause)),
                expected)
          << goal << (result ? "" : "\n" + result.error().message);
    }
  }
};

const Sample nothing;

const Sample club{{{"name", {Kind::text}},
                   {"team", {Kind::text}},
                   {"goals"},
                   {"fee"},
                   {"joined", {Kind::date}},
                   {"shirt", {Kind::code}}},
                  {"Ann,Red,7,2.5,2023-01-31,a1", "Bob,blue,3,,2024-02-29,A1",
                   "Cy,RED,7,1,2024-12-01,10", "Di,Blue,1,4,2023-06-15,9", "Ed,,2,0.5,,B"}};

const Sample smudged{{{"name", {Kind::text}}, {"a"}, {"b"}},
                     {"Ann,9,1", "Bob,<5,?", "Cy,7,3", "Di,8,4"}};

// clang-format off
TEST(Evaluate, Arithmetic) {
  nothing.gives({
      {"0.1 + 0.2", "0.3"}, {"2 + 3 * 4 - 6 / 4", "12.5"}, {"10 - 3 - 2", "5"}, {"12 / 3 / 2", "2"},
      {"-(2 - 5)", "3"}, {"1 / 3", "0.333333333333333"}, {"1 / 3 * 3 = 1", "yes"},
      {"9223372036854775807 + 1", "9223372036854775808"}, {"1 / 0", "!division_by_zero"},
      {"abs(-2.5)", "2.5"}, {"round(-2.5)", "-3"}, {"round(2.675, 2)", "2.68"},
      {"round(1250, -2)", "1300"}, {"floor(-1.5)", "-2"}, {"ceiling(-1.5)", "-1"},
      {"least(3, 1, 2)", "1"}, {"greatest(3, 1, 2)", "3"}, {"row_sum(1, 2, 4)", "7"},
      {"row_mean(1, 2)", "1.5"}, {"let x = 2; let y = x * x; x + y", "6"},
      {"let x = 2 in let x = x + 1 in x", "3"}, {"if 1 > 2 then 1 / 0 else 5", "5"},
      {"{ a: 1, b: 2 > 1 }", "1, yes"}});
}

TEST(Evaluate, RootsAreEnclosures) {
  nothing.gives({
      {"sqrt(6.25)", "2.5"}, {"sqrt(2)", "1.41421356237310"}, {"sqrt(-1)", "!out_of_domain"},
      {"round(sqrt(2), 30)", "1.41421356237309504880168872421"}, {"sqrt(2) > 1.414", "yes"},
      {"sqrt(2) * sqrt(2) = 2", "!undecided"}, {"floor(sqrt(2) * sqrt(2))", "!undecided"}});
}

TEST(Evaluate, Conditions) {
  nothing.gives({
      {"1 = 1.0", "yes"}, {"1 != 1", "no"}, {"1 < 1", "no"}, {"1 <= 1", "yes"}, {"1 > 1", "no"},
      {"1 >= 1", "yes"}, {"2 between 2 and 3", "yes"}, {"4 not between 2 and 3", "yes"},
      {"2 in (1, 2)", "yes"}, {"2 not in (1, 2)", "no"}, {"true or false and false", "yes"},
      {"not false and false", "no"}, {"false and 1 / 0 = 1", "no"},
      {R"("New  York" = " new york")", "yes"}, {R"("Nigeria" contains "NIGER")", "yes"},
      {R"("Nigeria" mentions "Niger")", "no"}, {R"("Chad, Niger" mentions "Niger")", "yes"},
      {R"("café" mentions "caf")", "no"}, {R"("Chad" starts_with "ch")", "yes"},
      {R"("Chad" ends_with "ch")", "no"}});
}

TEST(Evaluate, DatesAndTimes) {
  nothing.gives({
      {"2024-03-01 - 2024-02-01", "29"}, {"2023-12-31 + 1", "2024-01-01"},
      {"2024-01-01 + 0.5", "!out_of_domain"}, {"2024-01-01 + sqrt(2)", "!out_of_domain"},
      {"9999-12-31 + 1", "!out_of_domain"}, {"year(2024-11-05)", "2024"},
      {"quarter(2024-09-30)", "3"}, {"month(2024-11-05)", "11"}, {"day(2024-11-05)", "5"},
      {"weekday(2024-11-05)", "Tuesday"}, {"year_quarter(2024-10-01)", "2024-Q4"},
      {"year_month(2024-03-05)", "2024-03"}, {R"(hour(time("23:59")))", "23"},
      {R"(date(timestamp("1969-12-31T23:00")))", "1969-12-31"},
      {R"(timestamp("2024-02-28T23:30") + duration("1:00:00"))", "2024-02-29T00:30:00"},
      {R"(time("10:00") - time("08:30"))", "1:30:00"}, {R"(duration("1:30") * 2)", "3:00"},
      {R"(duration("3:00") / duration("1:30"))", "2"}, {R"(seconds(duration("2:03.5")))", "123.5"}});
}

TEST(Evaluate, NumbersInText) {
  nothing.gives({
      {R"x(number("43 (1)"))x", "43"}, {R"x(number("43 (1)", 2))x", "1"},
      {R"(number("about 1,234.5 km"))", "1234.5"}, {R"(number("w 3-1", 2))", "1"},
      {R"(number("A-4"))", "4"}, {R"(number("No.5"))", "5"}, {R"(number("−3 °C"))", "-3"},
      {R"(number("-$5"))", "-5"}, {R"(number("$-5"))", "-5"}, {R"(number("-.5"))", "-0.5"},
      {R"(number("$.50"))", "0.5"}, {R"(number("12¹"))", "12"}, {R"(number("none"))", "unknown"},
      {R"(number("1,5"))", "unknown"}, {R"(number("0,125"))", "unknown"},
      {R"(number("1.2.3"))", "unknown"}, {R"(number("1½"))", "unknown"},
      {R"(number("1 200 m"))", "unknown"}, {R"(number("1e5"))", "unknown"}});
}

TEST(Evaluate, DatesInText) {
  nothing.gives({
      {R"(year("September 1979"))", "1979"}, {R"(month("Sept. 1979"))", "9"},
      {R"(date("4 July 1976"))", "1976-07-04"}, {R"(year_month("2005-09"))", "2005-09"},
      {R"(year("2005–06"))", "between 2005 and 2006"}, {R"(year("1999–present"))", "at least 1999"},
      {R"(month("03/04/2025"))", "unknown"}, {R"(date("30 February 2024"))", "unknown"},
      {R"(year("2005–06") > 2000)", "yes"}});
}

TEST(Evaluate, Aggregates) {
  club.gives({
      {"rows | count", "5"}, {"rows | sum [goals]", "20"}, {"rows | mean [goals]", "4"},
      {"rows | min [goals]", "1"}, {"rows | max [joined]", "2024-12-01"},
      {"rows | median [goals]", "3"}, {"rows | median [fee]", "1.75"}, {"rows | mode [goals]", "7"},
      {"rows | mode [team]", "Red, blue"}, {"rows | distinct [team]", "Red, blue"},
      {"rows | distinct [goals] | count", "4"}, {"rows | get [goals]", "7, 3, 7, 1, 2"},
      {"rows | variance [goals]", "8"}, {"rows | population_variance [goals]", "6.4"},
      {"rows | stdev [goals]", "2.82842712474619"},
      {"rows | population_stdev [goals]", "2.52982212813470"},
      {"rows | correlation [goals], (3 - 2 * [goals])", "-1"},
      // Over the four rows with a fee: -4.5 / sqrt(30.75 × 7.5).
      {"round(rows | correlation [goals], [fee], 6)", "-0.296319"},
      {"rows | correlation [goals], 1", "!no_rows"}, {"rows | first | stdev [goals]", "!no_rows"},
      {"rows | where false | count", "0"}, {"rows | where false | sum [goals]", "!no_rows"}});
}

TEST(Evaluate, MissingCells) {
  club.gives({
      {"rows | count [fee]", "4"}, {"rows | mean [fee]", "2"}, {"rows | sum ([fee] + [goals])", "25"},
      {"rows | sum row_sum([fee], [goals])", "28"}, {"rows | mean coalesce([fee], 0)", "1.6"},
      {"rows | where [fee] is missing | get [name]", "Bob"}, {"rows | where [fee] != 1 | count", "3"},
      {"rows | where not [fee] = 1 | count", "4"}, {"rows | sort [fee] | get [name]", "Ed, Cy, Ann, Di"},
      {R"(rows | where [name] = "Bob" | sum [fee])", "!no_rows"}});
}

TEST(Evaluate, CodesCompareExactlyAndHaveNoSize) {
  club.gives({
      {R"(rows | where [shirt] = "a1" | get [name])", "Ann"}, {"rows | distinct [shirt] | count", "5"},
      {"rows | where [shirt] in (9, 10) | count", "2"}, {"rows | where [shirt] > 9 | count", "!type_error"}});
}

TEST(Evaluate, CodesAndTextSortTogether) {
  const Sample mixed{{{"text", {Kind::text}}, {"code", {Kind::code}}}, {"a,", ",D", "C,", ",B"}};
  mixed.gives({{"rows | select x: coalesce([text], [code]) | sort [x]", "a; B; C; D"}});
}

TEST(Evaluate, TextAmongCodesIsGroupedAsTheyAre) {
  const Sample mixed{{{"text", {Kind::text}}, {"code", {Kind::code}}}, {"Red,", ",red", "red,"}};
  mixed.gives({{"rows | group x: coalesce([text], [code]) { n: count }", "Red, 1; red, 2"},
               {"rows | mode coalesce([text], [code])", "red"}, {"rows | distinct [text]", "Red"}});
}

TEST(Evaluate, Reshaping) {
  club.gives({
      {"rows | group [team] { n: count, total: sum [goals] }", "Red, 2, 14; blue, 2, 4"},
      {"rows | group year([joined]), [team] { n: count } | count", "4"},
      {"rows | group { n: count }", "5"},
      {"rows | group [team] { big: where [goals] > 5 | sum [goals] }", "Red, 14; blue, "},
      {"rows | group [team] { part: (sum [goals]) / (rows | sum [goals]) } | get [part]", "0.7, 0.2"},
      {"rows | derive { twice: 2 * [goals] } | max [twice]", "14"},
      {"rows | first 2 | select [name], next: [goals] + 1", "Ann, 8; Bob, 4"},
      {"rows | first | unpivot [goals], [fee] | select [column], [value]", "goals, 7; fee, 2.5"},
      {"rows | where [goals] > (rows | mean [goals]) | get [name]", "Ann, Cy"},
      {"rows | where [team] in (rows | argmin [goals] | get [team]) | get [name]", "Bob, Di"},
      {"rows | get (let mine = [goals]; rows | where [goals] > mine | count)", "0, 2, 0, 4, 3"},
      {"let keen = rows | where [goals] > 2; (keen | sum [goals]) / (keen | count)", "5.66666666666667"},
      {R"((rows | where [team] = "red" | get [goals]) + 1)", "8"},
      {R"((rows | where [team] = "blue" | get [goals]) + 1)", "!several_rows"}});
}

TEST(Evaluate, RowOrder) {
  club.gives({
      {"rows | first | get [name]", "Ann"}, {"rows | last 2 | get [name]", "Di, Ed"},
      {"rows | next [goals] = 7 | get [name]", "Bob, Di"}, {"rows | previous [goals] = 7 | get [name]", "Bob"},
      {"rows | after [goals] = 3 | count", "3"}, {"rows | before [goals] = 1 | count", "3"},
      {"rows | after [goals] = 7 | count", "!several_rows"}, {"rows | get position()", "1, 2, 3, 4, 5"},
      {"rows | get lag([name])", "Ann, Bob, Cy, Di"}, {"rows | get change([goals])", "-4, 4, -6, 1"},
      {"rows | get share([goals])", "35, 15, 35, 5, 10"}, {"rows | get running_sum([fee])", "2.5, 3.5, 7.5, 8"},
      {"rows | sort [joined] descending | get [name]", "Cy, Bob, Di, Ann"},
      {"rows | get (let least = (rows | min [goals]); lag([goals] - least))", "6, 2, 6, 0"},
      {"rows | get (let g = [goals]; share(g))", "!type_error"}});
}

TEST(Evaluate, ATieIsKeptWholeOrShownToBeHarmless) {
  club.gives({
      {"rows | argmax [goals] | get [name]", "Ann, Cy"}, {"rows | argmin [goals] | get [name]", "Di"},
      {"rows | top 2 [goals] | get [name]", "Ann, Cy"}, {"rows | bottom 2 [goals] | get [name]", "Di, Ed"},
      {"rows | top 9 [goals] | count", "5"}, {"rows | top 1 [goals] | get [name]", "!tie"},
      {"rows | top 1 [goals] | get [team]", "Red"}, {"rows | bottom 4 [goals] | sum [goals]", "13"},
      {"rows | bottom 4 [goals] | sum [fee]", "!tie"}, {"rows | nth_lowest 2 [goals] | get [name]", "Ed"},
      {"rows | nth_highest 2 [goals] | get [goals]", "!tie"},
      {"(rows | argmax [goals] | get [fee]) > 0", "!tie"},
      {"rows | sort [goals] | last | get [name]", "!tie"}, {"rows | sort [goals] | get change([fee])", "!tie"}});
  EXPECT_TRUE(is_tie(club.run("rows | argmax [goals] | get [name]")->value));
  EXPECT_FALSE(is_tie(club.run("rows | top 2 [goals] | get [name]")->value));
  EXPECT_EQ(club.run("rows | top 1 [goals] | get [name]").error().outcomes, (std::vector<std::string>{"Ann", "Cy"}));
}

TEST(Evaluate, ATieSurvivesReshaping) {
  club.gives({
      {"rows | sort [goals] descending | group [name] { n: count } | first | get [name]", "!tie"},
      {"rows | sort [goals] | group [name] { n: count } | first | get [name]", "Di"},
      {"rows | sort [goals] descending | unpivot [goals], [fee] | first | get [name]", "!tie"},
      {"rows | sort [goals] | unpivot [goals], [fee] | first | get [value]", "1"}});
}

TEST(Evaluate, AnUnknownMattersOnlyWhereItCouldChangeTheValue) {
  smudged.gives({
      {"rows | max [a]", "9"}, {"rows | argmax [a] | get [name]", "Ann"}, {"rows | median [a]", "7.5"},
      {"rows | top 3 [a] | get [name]", "Ann, Di, Cy"}, {"rows | where [a] > 5 | count", "3"},
      {"rows | where [a] >= 5 | count", "!unreadable_cell"}, {"rows | sum [a]", "at most 29"},
      {"(rows | sum [a]) < 30", "yes"}, {"rows | min [a]", "at most 5"}, {"rows | max [b]", "at least 4"},
      {"rows | argmax [b] | get [name]", "!unreadable_cell"}, {"rows | median [b]", "between 2 and 3.5"},
      {"rows | where [b] > 2 | max [a]", "8"}, {"rows | where [b] > 2 and [a] > 6 | count", "2"},
      {"rows | where [b] > 2 or [a] < 6 | count", "3"}, {"rows | count [b]", "4"},
      {"rows | distinct [b]", "!unreadable_cell"}, {"rows | group [b] { n: count }", "!unreadable_cell"},
      {"rows | sum (1 / [b])", "!unreadable_cell"}, {"rows | sum (if [b] > 2 then 1 else 1)", "4"}});
}
// clang-format on

TEST(Evaluate, AccountsForEveryRow) {
  const auto result = club.run("rows | where [goals] > 1 | argmax [fee] | get [name]");
  using enum Fate;
  EXPECT_EQ(result->fates, (std::vector{used, missing, used, filtered_out, used}));
  EXPECT_EQ(result->cited, std::vector<Origin>{0});
}

TEST(Evaluate, NamesTheRowAndThePlaceOfAnError) {
  const Refusal refusal = club.run("rows | sum (1 / ([goals] - 3))").error();
  EXPECT_EQ(refusal.message, "division by zero at line 3");
  EXPECT_EQ(refusal.place.value().begin, 12U);
}

TEST(Evaluate, AbstainsWhenThereAreTooManyChoicesToWorkOut) {
  Sample unknowns{{{"a"}}, std::vector<std::string_view>(8, "?")};
  unknowns.gives({{"rows | sum (if [a] > 0 then 1 else 1)", "8"}});
  unknowns.lines.emplace_back("?");
  unknowns.gives({{"rows | sum (if [a] > 0 then 1 else 1)", "!unreadable_cell"}});
}

TEST(Evaluate, VariablesCannotNestAGoalPastTheLimit) {
  std::string goal = "rows | sum (let v0 = [goals]; ";
  for (int i = 1; i <= 90; ++i) {
    goal +=
        fmt::format("let v{} = v{}{}; ", i, i - 1, join(std::vector<std::string>(90, "+1"), ""));
  }
  EXPECT_EQ(club.run(goal + "v90)").error().cause, Cause::limit_exceeded);
}

}  // namespace
}  // namespace adduce
