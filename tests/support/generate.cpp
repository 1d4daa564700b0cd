#include "support/generate.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/text.hpp"

namespace adduce::testing {
namespace {

using Patterns = std::vector<std::string>;

// In a pattern, a capital stands for an expression: Number, Boolean, Text, Date, Length of time,
// or Any of them. K is a small count.
const std::map<char, Kind> placeholders = {{'N', Kind::number},
                                           {'B', Kind::boolean},
                                           {'T', Kind::text},
                                           {'D', Kind::date},
                                           {'L', Kind::duration}};

const std::map<Kind, Patterns> literals = {
    {Kind::number, {"0", "1", "2", "3", "5", "-1", "2.5", "9223372036854775807"}},
    {Kind::boolean, {"true", "false"}},
    {Kind::text, {R"("red")", R"("Blue")", R"("dark  green")", R"("quite \"other\"")"}},
    {Kind::date, {"2024-03-04", "2023-12-31"}},
    {Kind::duration, {R"(duration("1:30"))", R"(duration("1:00:00.5"))"}}};

// clang-format off
const std::map<Kind, Patterns> operations = {
    {Kind::number, {"N + N", "N - N", "N * N", "N / 4", "N / N", "-N", "abs(N)", "round(N)",
                    "round(N, 1)", "round(N, -1)", "floor(N)", "ceiling(N)", "sqrt(abs(N))",
                    "least(N, N)", "greatest(N, N, N)", "row_sum(N, N)", "row_mean(N, N)",
                    "coalesce(N, N)", "number(T)", "number(T, 2)", "seconds(L)", "year(D)",
                    "year(T)", "quarter(D)", "month(D)", "day(D)", "D - D", "if B then N else N",
                    R"(hour(time("09:30")))", R"(hour(timestamp("2024-03-01 23:59") + L))"}},
    {Kind::boolean, {"N = N", "N != N", "N < N", "N <= N", "N > N", "N >= N", "N > 2", "N <= 3",
                     "T = T", "T != T", "T < T", "D < D", "L >= L", "N in (1, 2, N)",
                     "T not in (T, T)", "N between 1 and N", "T contains T", "T mentions T",
                     "T starts_with T", "T ends_with T", "A is missing", "A is not missing",
                     "B and B", "B or B", "not B"}},
    {Kind::text, {"weekday(D)", "year_month(D)", "year_quarter(D)", "coalesce(T, T)",
                  "if B then T else T"}},
    {Kind::date, {"D + K", "D - K", "date(D)", "least(D, D)"}},
    {Kind::duration, {"L + L", "L - L", "L * 2", "L / 3"}}};

const Patterns windows = {"position()", "lag(N)", "change(N)", "share(N)", "running_sum(N)"};

const Patterns row_stages = {
    "where B", "where B", "where B", "where B", "where B", "where B", "sort A", "sort A descending",
    "top K N", "bottom K N", "top K D", "argmax N", "argmin N", "argmin L", "nth_highest K N",
    "nth_lowest K N", "first", "first K", "last", "last K", "next B", "previous B", "after B",
    "before B"};

const std::map<Kind, Patterns> aggregates = {
    {Kind::number, {"count", "count N", "count T", "sum N", "sum N", "mean N", "min N", "max N",
                    "median N", "variance N", "stdev N", "population_variance N",
                    "population_stdev N", "correlation N, N", "distinct T | count",
                    "get N | count", "mode N | count"}},
    {Kind::boolean, {"mode B", "first | get B"}},
    {Kind::text, {"mode T", "argmax N | get T", "last | get T"}},
    {Kind::date, {"min D", "max D"}},
    {Kind::duration, {"sum L", "mean L", "median L", "max L"}}};
// clang-format on

class GoalMaker {
 public:
  explicit GoalMaker(Random& random) : random_(random) {}

  std::string goal() {
    Scope scope;
    switch (random_.between(1, 10)) {
      case 1:
        return pipeline("rows", generated_schema(), scope, 2);
      case 2:
      case 3: {
        const std::string rows = pipeline("rows", generated_schema(), scope, 2);
        return rows + " | " + filled(random_.pick({"get A", "distinct A", "mode A"}), scope, 1);
      }
      case 4:
        return filled("{ first: N, [the second]]]: A }", scope, 2);
      case 5: {
        const std::string rows = pipeline("rows", generated_schema(), scope, 1);
        return fmt::format("let some = {}; some | {}", rows, aggregate(Kind::number, scope, 1));
      }
      case 6:
        return expression(any_kind(), scope, 3);
      default:
        return query("rows", generated_schema(), any_kind(), scope, 2);
    }
  }

 private:
  struct Scope {
    Schema row;  ///< Empty outside a stage.
    Schema variables;
    std::size_t outer_variables = 0;  ///< How many were bound before the current row.
  };

  Kind any_kind() {
    return placeholders.at(random_.pick({"N", "N", "N", "N", "T", "T", "B", "D", "L"}).front());
  }

  std::string filled(std::string_view pattern, const Scope& scope, int depth) {
    std::string text;
    for (const char c : pattern) {
      if (c == 'K') {
        text += std::to_string(random_.between(1, 3));
      } else if (c == 'A' || placeholders.contains(c)) {
        text += "(" + expression(c == 'A' ? any_kind() : placeholders.at(c), scope, depth) + ")";
      } else {
        text += c;
      }
    }
    return text;
  }

  static Patterns names_in(const Schema& fields, Kind kind, std::string_view form) {
    Patterns names;
    for (const Field& field : fields) {
      if (field.type.kind == kind || (kind == Kind::text && field.type.kind == Kind::code)) {
        names.push_back(fmt::format(fmt::runtime(form), field.name));
      }
    }
    return names;
  }

  std::string leaf(Kind kind, const Scope& scope) {
    Patterns names = names_in(scope.row, kind, "[{}]");
    names.append_range(names_in(scope.variables, kind, "{}"));
    return random_.pick(names.empty() || random_.one_in(5) ? literals.at(kind) : names);
  }

  std::string expression(Kind kind, Scope scope, int depth) {
    const bool in_row = !scope.row.empty();
    if (kind != Kind::boolean && in_row && !random_.one_in(3)) return leaf(kind, scope);
    if (depth <= 0) {
      return kind == Kind::boolean && depth == 0
                 ? filled(random_.pick(operations.at(kind)), scope, -1)
                 : leaf(kind, scope);
    }
    if (random_.one_in(in_row ? 10 : 2))
      return query("rows", generated_schema(), kind, scope, depth - 1);
    if (random_.one_in(8)) {
      const Field variable{fresh_name(), {any_kind()}};
      const std::string value = expression(variable.type.kind, scope, depth - 1);
      scope.variables.push_back(variable);
      return fmt::format("let {} = ({}); {}", variable.name, value, expression(kind, scope, depth));
    }
    if (kind == Kind::number && in_row && random_.one_in(5)) {
      scope.variables.resize(scope.outer_variables);
      return filled(random_.pick(windows), scope, depth - 1);
    }
    return filled(random_.pick(operations.at(kind)), scope, depth - 1);
  }

  std::string aggregate(Kind kind, const Scope& scope, int depth) {
    const std::string pattern = random_.pick(aggregates.at(kind));
    if (pattern.starts_with("correlation")) return filled(pattern, scope, 0);
    return filled(pattern, scope, depth);
  }

  std::string query(const std::string& start, const Schema& columns, Kind kind, Scope scope,
                    int depth) {
    const std::string rows = pipeline(start, columns, scope, depth);
    return rows + (rows.empty() ? "" : " | ") + aggregate(kind, scope, depth);
  }

  /// Leaves in `scope` the columns that come out of it.
  std::string pipeline(std::string text, const Schema& columns, Scope& scope, int depth) {
    scope.row = columns;
    scope.outer_variables = scope.variables.size();
    for (int stages = random_.between(0, depth + 1); stages > 0; --stages) {
      text += (text.empty() ? "" : " | ") + stage(scope, depth);
    }
    return text;
  }

  std::string stage(Scope& scope, int depth) {
    const int choice = random_.between(1, 14);
    if (choice == 1) return "derive { " + fields(scope, scope.row, depth) + " }";
    if (choice == 2) return "select " + fields(scope, {}, depth);
    if (choice <= 5 && depth > 0) return group(scope, depth);
    const auto has = [&](std::string_view name) {
      return std::ranges::contains(scope.row, name, &Field::name);
    };
    if (choice != 6 || !has("size") || !has("price"))
      return filled(random_.pick(row_stages), scope, depth);
    std::erase_if(scope.row,
                  [](const Field& field) { return field.name == "size" || field.name == "price"; });
    scope.row.append_range(Schema{{"column", {Kind::text}}, {"value", {Kind::number}}});
    return "unpivot [size], [price]";
  }

  /// Makes a column or two, which with `kept` become the columns of `scope`.
  std::string fields(Scope& scope, Schema kept, int depth) {
    std::vector<std::string> parts;
    for (int left = random_.one_in(4) ? 2 : 1; left > 0; --left) {
      kept.push_back({fresh_name(), {any_kind()}});
      parts.push_back(fmt::format("{}: ({})", kept.back().name,
                                  expression(kept.back().type.kind, scope, depth)));
    }
    scope.row = std::move(kept);
    return join(parts, ", ");
  }

  std::string group(Scope& scope, int depth) {
    const Scope members = scope;
    scope.row.clear();
    std::string keys;
    if (!random_.one_in(8)) keys = fields(scope = members, {}, depth - 1);
    std::vector<std::string> summaries;
    for (int left = random_.between(1, 2); left > 0; --left) {
      const bool usual = random_.one_in(2);
      scope.row.push_back({fresh_name(), {usual ? Kind::number : any_kind()}});
      const std::string summary =
          usual ? filled(random_.pick({"count", "count N", "sum N", "mean N", "min N", "max N"}),
                         members, 1)
                : query("", members.row, scope.row.back().type.kind, members, depth - 1);
      summaries.push_back(scope.row.back().name + ": " + summary);
    }
    return fmt::format("group {} {{ {} }}", keys, join(summaries, ", "));
  }

  std::string fresh_name() { return fmt::format("x{}", ++names_); }

  Random& random_;
  int names_ = 0;
};

}  // namespace

const Schema& generated_schema() {
  static const Schema schema = {{"colour", {Kind::text}}, {"code", {Kind::code}},
                                {"size", {Kind::number}}, {"price", {Kind::number}},
                                {"sold", {Kind::date}},   {"lap", {Kind::duration}}};
  return schema;
}

std::string random_csv(Random& random) {
  const bool gaps = random.one_in(2);
  const bool dirty = random.one_in(4);
  const Patterns dates = random.one_in(8)
                             ? Patterns{"03/04/2024", "04/03/2024", "05/05/2023", "01/02/2024"}
                             : Patterns{"2024-03-04", "2024-02-29", "2023-12-31", "2023-07-15"};
  const auto cell = [&](const Patterns& usual, const Patterns& odd = {}) {
    if (gaps && random.one_in(7)) return std::string();
    return random.pick(dirty && !odd.empty() && random.one_in(5) ? odd : usual);
  };
  std::string csv = "colour,code,size,price,sold,lap\n";
  for (int rows = random.between(1, 9); rows > 0; --rows) {
    csv += join({cell({"red", "Red", "blue", "BLUE", "dark green", "red 2 of 1999"}),
                 random.pick({"a1", "A1", "007", "red", "B2"}),
                 cell({"0", "1", "2", "2", "3", "5", "-4"}, {"call us", "<=5", "3 (est.)"}),
                 cell({"2.5", "0.1", "10", "10.00", "7.25", "9223372036854775807",
                       "123456789012345678901234.5"},
                      {"call us", "7 (est.)"}),
                 cell(dates, {"soon"}), cell({"0:01:30", "0:59:59", "1:00:00", "27:03:04"})},
                ",") +
           "\n";
  }
  return random.one_in(8) ? csv + "Total,,99,,,\n" : csv;
}

std::string random_goal(Random& random) { return GoalMaker(random).goal(); }

}  // namespace adduce::testing
