#include "lean/differential/table_cases.hpp"

#include "base/text.hpp"
#include "lang/syntax.hpp"
#include "support/generate.hpp"
#include "support/tables.hpp"

namespace adduce::testing {
namespace {

std::vector<Expr> simpler_exprs(const Expr& expr) {
  std::vector<Expr> found = expr->operands;
  for (std::size_t i = 0; i < expr->operands.size(); ++i) {
    for (const Expr& simpler : simpler_exprs(expr->operands[i])) {
      std::vector<Expr> operands = expr->operands;
      operands[i] = simpler;
      found.push_back(with_operands(expr, std::move(operands)));
    }
  }
  return found;
}

}  // namespace

Case random_table_case(Random& random) {
  return {{"table", std::string(trim(random_csv(random)))},
          {"goal", random_goal(random)},
          {"missing", random.one_in(6) ? "strict" : "skip"},
          {"unit column", random.one_in(8) ? "colour" : "none"},
          {"pick", std::to_string(random.between(0, 9'999))}};
}

Result<Opened> open_case(const Case& example) {
  return attempt([&] {
    const std::string& units = example.at("unit column");
    const Table table = generated_table(example.at("table"), units == "none" ? "" : units);
    return Opened{table, goal_for(table, example.at("goal")),
                  example.at("missing") == "strict" ? Missing::strict : Missing::skip,
                  std::stoul(example.at("pick"))};
  });
}

std::vector<Case> simpler_table_cases(const Case& example) {
  std::vector<Case> found;
  const auto add = [&](const std::string& part, const std::string& content) {
    if (content != example.at(part)) found.emplace_back(example)[part] = content;
  };
  for (const Expr& goal : simpler_exprs(must(parse(example.at("goal"))))) {
    if (print(goal).size() < example.at("goal").size()) add("goal", print(goal));
  }
  const auto lines = split(example.at("table"), '\n');
  for (std::size_t line = 1; line < lines.size(); ++line) {
    std::vector<std::string> fewer(lines.begin(), lines.end());
    fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(line));
    add("table", join(fewer, "\n"));
  }
  add("missing", "skip");
  add("unit column", "none");
  return found;
}

}  // namespace adduce::testing
