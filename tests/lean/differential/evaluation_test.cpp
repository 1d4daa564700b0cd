// The plain evaluator against the Spec: the same value, or the same cause for having none.
#include <gtest/gtest.h>

#include <set>

#include "base/text.hpp"
#include "lang/display.hpp"
#include "lang/syntax.hpp"
#include "lean/differential/table_cases.hpp"
#include "replay/lean/cells.hpp"

namespace adduce::testing {
namespace {

std::optional<Outcomes> evaluate_both(const Case& example, Model& model) {
  const auto opened = open_case(example);
  if (!opened) return std::nullopt;
  const Expr& goal = opened->goal.expr;
  const auto all = alternatives(opened->table.doubts(columns_read(goal, opened->table.schema())));
  if (!all) return std::nullopt;
  const View view(opened->table, goal, all->at(opened->pick % all->size()), opened->missing);
  const auto ours = evaluate_plainly(goal, view);
  // The Spec has no limit on steps or digits.
  if (!ours && ours.error().cause == Cause::limit_exceeded) return std::nullopt;

  const std::string models = model.ask(
      lean::call("evaluate", {lean::packed_table(view), lean::term_of(goal),
                              ours ? lean::call("some", {lean::term_of(ours->value)}) : "none"}));
  if (!ours) return Outcomes{std::string(name(ours.error().cause)), models};
  if (models == "that value") return Outcomes{"a value", "a value"};
  return Outcomes{answer_json(ours->value).canonical(), models};
}

TEST(Differential, GoalsHaveTheSameOutcome) {
  std::set<Op> answered;
  const auto run = [&](const Case& example, Model& model) {
    auto outcomes = evaluate_both(example, model);
    if (outcomes && outcomes->ours == "a value")
      walk(must(parse(example.at("goal"))), [&](const Expr& part) { answered.insert(part->op); });
    return outcomes;
  };
  Tally tally = compare({"goal", random_table_case, run, simpler_table_cases}, cases(7'000));
  for (const char* outcome : {"a value", "division_by_zero", "no_rows", "several_rows", "tie",
                              "unreadable_cell", "missing_cell", "mixed_units"}) {
    EXPECT_GT(tally[outcome], 0) << outcome;
  }
  EXPECT_EQ(answered.size(), std::to_underlying(Op::correlation) + 1U) << "an operator was missed";
}

std::string random_text(Random& random) {
  static const std::vector<std::string> pieces = {
      "1",   "2",    "05",   "06",   "13",       "29",      "30",  "31",         "200",
      "000", "1999", "2000", "2005", "2024",     "0400",    "3.5", "2024-02-29", "1900-02-28",
      "-",   "-",    "–",    "−",    "/",        ".",       ",",   ",",          " ",
      " ",   " ",    "'",    "(",    ":",        "$",       "€",   "+",          "e",
      "½",   "May",  "feb",  "Sept", "December", "present", "é",   "É",          "ß",
      "ﬁ",   "２",   "a",    "T"};
  std::string text;
  for (int left = random.between(1, 7); left > 0; --left) text += random.pick(pieces);
  return text;
}

Case random_cell_case(Random& random) {
  Case example = random_table_case(random);
  example["unit column"] = "none";
  std::string& table = example["table"] = "colour,code,size,price,sold,lap";
  for (int rows = 4; rows > 0; --rows) {
    const auto day = random.between(-719'162, 2'932'896);
    table +=
        fmt::format("\n\"{}\",\"{}\",{},1,{},1:00:00", random_text(random), random_text(random),
                    random.between(-400, 400), display(Value::of_quantity(Kind::date, day)));
  }
  const std::string part = random.pick(
      {"date", "year", "quarter", "month", "day", "weekday", "year_month", "year_quarter"});
  const std::string search = random.pick({"contains", "mentions", "starts_with", "ends_with", "<"});
  const std::string column = random.pick({"[colour]", "[code]"});
  example["goal"] =
      "rows | get (" +
      random.pick({fmt::format("{}({})", part, column), part + "([sold] + [size])",
                   random.pick({"round([size] / 2)", "round([size], -1)", "floor([size] / 4)",
                                "ceiling([size] / 4)", "sqrt([size] + 390)"}),
                   fmt::format("number({}, {})", column, random.pick({"1", "1", "2"})),
                   fmt::format("{} {} \"{}\"", column, search,
                               random.pick({"2", "may", "É", "e", "ss", "-", "2005", ""}))}) +
      ")";
  return example;
}

TEST(Differential, FunctionsAgreeOnAwkwardCells) {
  Tally tally =
      compare({"cell", random_cell_case, evaluate_both, simpler_table_cases}, cases(1'500));
  EXPECT_GT(tally["a value"], cases(1'400));
}

TEST(Differential, ADisagreementIsShrunk) {
  const auto wrong_about_abs = [](const Case& example, Model& model) {
    Case altered = example;
    std::string& goal = altered["goal"];
    if (const auto at = goal.find("abs("); at != std::string::npos) goal.replace(at, 3, "-");
    const auto ours = open_case(altered);
    const auto theirs = open_case(example);
    if (!ours || !theirs) return std::optional<Outcomes>();
    const View view(ours->table, ours->goal.expr, {}, Missing::skip);
    const auto value = evaluate_plainly(ours->goal.expr, view);
    if (!value) return std::optional<Outcomes>();
    return std::optional<Outcomes>(
        {"that value", model.ask(lean::call(
                           "evaluate", {lean::packed_table(view), lean::term_of(theirs->goal.expr),
                                        lean::call("some", {lean::term_of(value->value)})}))});
  };
  const std::string header = "colour,code,size,price,sold,lap\n";
  const Case failing = {{"table", header + "red,a,0,1,2024-01-01,1:00:00\n"
                                           "red,b,3,1,2024-01-01,1:00:00"},
                        {"goal", "rows | where [price] > 0 | sum (abs([size] * [price]) + 1)"},
                        {"missing", "strict"},
                        {"unit column", "none"},
                        {"pick", "0"}};
  Model model;
  const Case least = shrunk({"", {}, wrong_about_abs, simpler_table_cases}, failing, model);
  EXPECT_EQ(least.at("goal"), "rows | sum abs([size])");
  EXPECT_EQ(least.at("table"), header + "red,b,3,1,2024-01-01,1:00:00");
  EXPECT_EQ(least.at("missing"), "skip");
}

}  // namespace
}  // namespace adduce::testing
