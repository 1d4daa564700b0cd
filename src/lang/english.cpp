#include "lang/english.hpp"

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "lang/display.hpp"

namespace adduce {
namespace {

std::string phrase(const Expr& expr);

bool is_condition(Op op) { return op >= Op::either && op <= Op::is_missing; }

std::string ordinal(std::size_t n) {
  const std::size_t last = n % 100 / 10 == 1 ? 0 : n % 10;
  static constexpr std::string_view endings = "thstndrd";
  return fmt::format("{}{}", n, endings.substr(last > 3 ? 0 : 2 * last, 2));
}

/// English has no precedence, so anything compound inside something else gets brackets.
std::string operand(const Expr& expr) {
  const bool simple = binding_of(expr->op) == Binding::atom &&
                      (!is_function(expr->op) || (expr->size <= 2 && expr->op != Op::round));
  return simple ? phrase(expr) : fmt::format("({})", phrase(expr));
}

std::vector<std::string> operands(std::span<const Expr> items) {
  std::vector<std::string> words;
  for (const Expr& item : items) words.push_back(operand(item));
  return words;
}

/// Wordings in which {0}, {1} and {2} are the operands, and {all} is the list of them.
std::string_view wording(Op op) {
  static const std::map<Op, std::string_view> wordings = {
      {Op::equal, "{0} is {1}"},
      {Op::unequal, "{0} is something other than {1}"},
      {Op::less, "{0} is less than {1}"},
      {Op::at_most, "{0} is at most {1}"},
      {Op::greater, "{0} is more than {1}"},
      {Op::at_least, "{0} is at least {1}"},
      {Op::between, "{0} is from {1} to {2} inclusive"},
      {Op::contains, "{0} contains {1}"},
      {Op::mentions, "{0} mentions {1}"},
      {Op::starts_with, "{0} starts with {1}"},
      {Op::ends_with, "{0} ends with {1}"},
      {Op::is_missing, "{0} is missing"},
      {Op::add, "{0} plus {1}"},
      {Op::subtract, "{0} minus {1}"},
      {Op::multiply, "{0} times {1}"},
      {Op::divide, "{0} divided by {1}"},
      {Op::minus, "minus {0}"},
      {Op::abs, "the absolute value of {0}"},
      {Op::floor, "{0} rounded down"},
      {Op::ceiling, "{0} rounded up"},
      {Op::sqrt, "the square root of {0}"},
      {Op::least, "the least of {all}"},
      {Op::greatest, "the greatest of {all}"},
      {Op::row_sum, "the sum of {all}"},
      {Op::row_mean, "the mean of {all}"},
      {Op::coalesce, "the first filled value among {all}"},
      {Op::seconds, "{0} in seconds"},
      {Op::date, "the date of {0}"},
      {Op::year, "the year of {0}"},
      {Op::quarter, "the quarter of {0}"},
      {Op::month, "the month of {0}"},
      {Op::day, "the day of the month of {0}"},
      {Op::weekday, "the weekday of {0}"},
      {Op::hour, "the hour of {0}"},
      {Op::year_quarter, "the year and quarter of {0}"},
      {Op::year_month, "the year and month of {0}"},
      {Op::position, "the row's position"},
      {Op::lag, "{0} in the row before"},
      {Op::change, "the change in {0} from the row before"},
      {Op::share, "{0} as a percentage of its total"},
      {Op::running_sum, "the running total of {0}"},
      // For an aggregate, {0} is the rows and {1} and {2} are its arguments.
      {Op::get, "{1} of {0}"},
      {Op::distinct, "the different values of {1} among {0}"},
      {Op::mode, "the commonest {1} among {0}"},
      {Op::sum, "the sum of {1} over {0}"},
      {Op::mean, "the mean of {1} over {0}"},
      {Op::min, "the lowest {1} among {0}"},
      {Op::max, "the highest {1} among {0}"},
      {Op::median, "the median of {1} over {0}"},
      {Op::variance, "the sample variance of {1} over {0}"},
      {Op::stdev, "the sample standard deviation of {1} over {0}"},
      {Op::population_variance, "the population variance of {1} over {0}"},
      {Op::population_stdev, "the population standard deviation of {1} over {0}"},
      {Op::correlation, "the correlation of {1} with {2} over {0}"},
  };
  return wordings.at(op);
}

std::string filled_in(std::string_view pattern, std::vector<std::string> parts) {
  const std::string all = listed(parts);
  parts.resize(3);
  return fmt::format(fmt::runtime(pattern), parts[0], parts[1], parts[2], fmt::arg("all", all));
}

std::string negated(const Expr& condition) {
  const auto parts = operands(condition->operands);
  switch (condition->op) {
    case Op::equal:
      return filled_in("{0} is not {1}", parts);
    case Op::is_missing:
      return filled_in("{0} is filled", parts);
    case Op::contains:
      return filled_in("{0} does not contain {1}", parts);
    case Op::mentions:
      return filled_in("{0} does not mention {1}", parts);
    case Op::in:
      return fmt::format("{} is none of {}", parts[0], listed({parts.begin() + 1, parts.end()}));
    default:
      return "it is not so that " + operand(condition);
  }
}

std::string named_parts(const Node& node, std::size_t from, std::size_t to) {
  std::vector<std::string> parts;
  for (std::size_t i = from; i < to; ++i) {
    const Expr& argument = node.arguments()[i];
    const bool plain = argument->op == Op::column && argument->name == node.labels[i];
    parts.push_back(plain ? phrase(argument)
                          : fmt::format("{} ({})", in_quotes(node.labels[i]), phrase(argument)));
  }
  return listed(parts);
}

/// What one of the rows that come out of a stage is called.
std::string_view row_noun(const Node& node) {
  if (node.op == Op::group) return "group";
  if (node.op == Op::unpivot) return "cell";
  return is_stage(node.op) ? row_noun(*node.input()) : "row";
}

std::string ranking(const Node& node, const std::string& input) {
  const std::string key = operand(node.operands[1]);
  const std::string_view end = ranks_downwards(node.op) ? "highest" : "lowest";
  const std::string among = node.input()->op == Op::rows ? "" : " among " + input;
  if (node.op == Op::sort_up || node.op == Op::sort_down)
    return fmt::format("{}, sorted by {} from the {}", input, key, end);
  if (node.op == Op::top || node.op == Op::bottom) {
    return fmt::format("the {} with the {} {}{}",
                       node.count == 1 ? fmt::format("one {}", row_noun(node))
                                       : counted(node.count, row_noun(node)),
                       end, key, among);
  }
  const std::string nth = node.count > 1 ? ordinal(node.count) + " " : "";
  return fmt::format("the {} with the {}{} {}{}", row_noun(node), nth, end, key, among);
}

std::string rounding(const Node& node) {
  const Quantity* given = node.operands.size() == 2 ? node.operands[1]->value.quantity() : nullptr;
  const std::int64_t places = given ? given->amount.to_integer().value_or(0) : 0;
  if (places == 0) return "a whole number";
  if (places > 0) return counted(static_cast<std::size_t>(places), "decimal place");
  return "the nearest 1" + std::string(std::min<std::size_t>(-places, 100), '0');
}

std::string count_of(const Node& node, const std::string& input) {
  const Node& source = *node.input();
  if (!node.arguments().empty() || source.op == Op::get) {
    const Node& counted = node.arguments().empty() ? source : node;
    return fmt::format("the number of filled values of {} among {}", operand(counted.operands[1]),
                       phrase(counted.input()));
  }
  if (source.op == Op::rows) return "the number of rows";
  if (source.op == Op::members) return "the number of its rows";
  const bool plain_filter = source.op == Op::where && source.input()->op == Op::rows;
  if (plain_filter || source.op == Op::distinct) return "the number of " + input.substr(4);
  return fmt::format("the number of {}s in ({})",
                     source.op == Op::mode ? "value" : row_noun(source), input);
}

bool names(const Expr& argument, const std::string& label) {
  return argument->op == Op::column && argument->name == label;
}

/// `group [k] { n: sum [x] } | argmax [n] | get [k]` is asked so often that it has its own words.
std::optional<std::string> winning_groups(const Node& get) {
  const Node& ranks = *get.input();
  if (get.op != Op::get || ranks.op < Op::top || ranks.op > Op::nth_lowest) return std::nullopt;
  const Node& group = *ranks.input();
  if (group.op != Op::group || group.count != 1 || group.labels.size() != 2) return std::nullopt;
  const Node& summary = *group.operands[2];
  const bool is_simple =
      summary.op == Op::count
          ? summary.arguments().empty()
          : summary.op == Op::sum || summary.op == Op::mean || summary.op == Op::median;
  if (!is_simple || summary.input()->op != Op::members || row_noun(*group.input()) != "row" ||
      !names(get.operands[1], group.labels[0]) || !names(ranks.operands[1], group.labels[1])) {
    return std::nullopt;
  }
  const bool several = (ranks.op == Op::top || ranks.op == Op::bottom) && ranks.count > 1;
  const std::string key = operand(group.operands[1]);
  const std::string who = several ? fmt::format("the {} values of {}", ranks.count, key)
                                  : (key.starts_with("the ") ? key : "the " + key);
  const std::string measure =
      summary.op == Op::count
          ? "number of rows"
          : fmt::format("{} of {}", spelling(summary.op), operand(summary.operands[1]));
  return fmt::format("{} with the {}{} {}{}", who,
                     !several && ranks.count > 1 ? ordinal(ranks.count) + " " : "",
                     ranks_downwards(ranks.op) ? "highest" : "lowest", measure,
                     group.input()->op == Op::rows ? "" : ", among " + phrase(group.input()));
}

/// For `group [k] { n: count } | where [n] > 5 | get [k]`, what is said of each key.
std::optional<std::string> test_of_groups(const Node& get) {
  if (get.op != Op::get || get.input()->op != Op::where) return std::nullopt;
  const Node& group = *get.input()->input();
  const Expr& test = get.input()->operands[1];
  if (group.op != Op::group || group.count != 1 || group.labels.size() != 2) return std::nullopt;
  const auto is_literal = [](const Expr& bound) { return bound->op == Op::literal; };
  const bool is_simple = (is_comparison(test->op) || test->op == Op::between) &&
                         std::ranges::all_of(std::span(test->operands).subspan(1), is_literal);
  if (!is_simple || !names(test->input(), group.labels[1]) ||
      !names(get.operands[1], group.labels[0]))
    return std::nullopt;
  auto parts = operands(test->operands);
  parts[0] = phrase(group.operands[2]);
  return fmt::format("{} for which {}{}", operand(group.operands[1]),
                     filled_in(wording(test->op), parts),
                     group.input()->op == Op::rows ? "" : ", among " + phrase(group.input()));
}

std::string stage(const Node& node) {
  if (auto words = test_of_groups(node)) return "each " + *words;
  if (auto words = winning_groups(node)) return *words;
  const Op source = node.input()->op;
  const std::string input = phrase(node.input());
  const std::string_view noun = row_noun(node);
  const std::size_t labels = node.labels.size();
  if (is_ranking(node.op)) return ranking(node, input);
  switch (node.op) {
    case Op::where:
      if (source == Op::rows) return "the rows where " + phrase(node.operands[1]);
      return fmt::format("{}{} where {}", input, source == Op::members ? "" : ", keeping those",
                         phrase(node.operands[1]));
    case Op::derive:
      return fmt::format("{}, each with {}", input, named_parts(node, 0, labels));
    case Op::select:
      return fmt::format("{} for {}", named_parts(node, 0, labels), input);
    case Op::group:
      return fmt::format(
          "{}, {}, each group with {}", input,
          node.count == 0 ? "taken together" : "grouped by " + named_parts(node, 0, node.count),
          named_parts(node, node.count, labels));
    case Op::unpivot:
      return fmt::format("the cells of {} (each a “column” with its “value”) in {}",
                         listed(operands(node.arguments())), input);
    case Op::first:
    case Op::last:
      return fmt::format("the {} {}{}", spelling(node.op),
                         node.count == 1 ? std::string(noun) : counted(node.count, noun),
                         source == Op::rows ? "" : " of " + input);
    case Op::next:
    case Op::previous:
    case Op::after:
    case Op::before:
      return fmt::format("the {}{} {} the one where {}{}", noun,
                         node.op >= Op::after ? "s" : " just",
                         node.op == Op::next || node.op == Op::after ? "after" : "before",
                         phrase(node.operands[1]), source == Op::rows ? "" : ", among " + input);
    case Op::count:
      return count_of(node, input);
    default: {
      auto parts = operands(node.arguments());
      parts.insert(parts.begin(), input);
      if (node.op == Op::get && parts[1].starts_with("“")) parts[1].insert(0, "the ");
      return filled_in(wording(node.op), parts);
    }
  }
}

std::string phrase(const Expr& expr) {
  const Node& node = *expr;
  if (is_stage(node.op)) return stage(node);
  const auto clause = [&](std::size_t i) {
    const Op inner = node.operands[i]->op;
    const bool reads_on = is_condition(inner) && (inner == node.op || inner > Op::both);
    return reads_on ? phrase(node.operands[i]) : operand(node.operands[i]);
  };
  switch (node.op) {
    case Op::literal:
      return unwrapped(node.value).text() ? in_quotes(display(node.value)) : display(node.value);
    case Op::column:
      return in_quotes(node.name);
    case Op::variable:
      return node.name;
    case Op::rows:
      return "all rows";
    case Op::members:
      return "its rows";
    case Op::let:
      return fmt::format("{}, where {} stands for {}", operand(node.operands[1]), node.name,
                         operand(node.operands[0]));
    case Op::choose:
      return fmt::format("{} if {}, and otherwise {}", operand(node.operands[1]), clause(0),
                         operand(node.operands[2]));
    case Op::record:
      return named_parts(node, 0, node.labels.size());
    case Op::either:
    case Op::both:
      return fmt::format("{} {} {}", clause(0), spelling(node.op), clause(1));
    case Op::negation:
      return negated(node.input());
    case Op::in:
      if (auto words =
              node.operands.size() == 2 ? test_of_groups(*node.operands[1]) : std::nullopt) {
        return fmt::format("{} is (any {})", operand(node.input()), *words);
      }
      return fmt::format("{} is {}{}", operand(node.input()),
                         node.operands.size() == 2 ? "among " : "",
                         listed(operands(std::span(node.operands).subspan(1)), "or"));
    case Op::round:
      return fmt::format("{} rounded to {}", operand(node.input()), rounding(node));
    case Op::number: {
      const auto nth =
          parse_natural(node.operands.size() == 2 ? display(node.operands[1]->value) : "1");
      return fmt::format("the {} number in {}",
                         nth > 1 ? ordinal(static_cast<std::size_t>(*nth)) : "first",
                         operand(node.input()));
    }
    default:
      return filled_in(wording(node.op), operands(node.operands));
  }
}

}  // namespace

std::string english(const Expr& expr) {
  return (is_condition(expr->op) ? "whether " : "") + phrase(expr);
}

}  // namespace adduce
