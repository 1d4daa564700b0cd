#include "lang/aggregate.hpp"

#include <algorithm>
#include <map>

#include "lang/scalar.hpp"

namespace adduce {
namespace {

using Values = std::vector<Value>;

Value count_of(const Values& values) { return Value::of_number(std::ssize(values)); }

Value fold_with(Value (*combine)(const Value&, const Value&), const Values& values) {
  Value result = values.front();
  for (std::size_t i = 1; i < values.size(); ++i) result = combine(result, values[i]);
  return result;
}

void require_known(const Values& values) {
  for (const Value& value : values) {
    if (value.unknown()) refuse_unknown(*value.unknown());
  }
}

/// The distinct values in order of first appearance, or of those only the commonest.
Value distinct(const Values& values, bool commonest_only) {
  require_known(values);
  std::map<Value, std::size_t, ValueLess> tally;
  List list{.tie = commonest_only};
  std::size_t most = 0;
  for (const Value& value : values) {
    const std::size_t count = ++tally[value];
    if (count == 1) list.items.push_back(value);
    most = std::max(most, count);
  }
  if (commonest_only)
    std::erase_if(list.items, [&](const Value& item) { return tally[item] < most; });
  return Value::of_list(std::move(list));
}

/// The median of the lower bounds, which bounds the median below.
std::optional<Rational> lowest_median(const Values& values, bool negated) {
  std::vector<std::optional<Rational>> lows;
  for (const Value& value : values) lows.push_back(bounds_of(negated ? negate(value) : value).low);
  std::ranges::sort(lows);
  const auto& below = lows[(lows.size() - 1) / 2];
  return below.transform(
      [&](const Rational& low) { return (low + *lows[lows.size() / 2]) / (negated ? -2 : 2); });
}

Value median(const Values& values) {
  const auto doubtful = std::ranges::find_if(values, find_doubt);
  return bounded(values.front().kind(), {lowest_median(values, false), lowest_median(values, true)},
                 doubtful == values.end() ? Value() : *doubtful);
}

/// The sum of the products of deviations from the two means.
Value co_deviation(const Values& xs, const Values& ys) {
  Value products = Value::of_number(0);
  for (std::size_t i = 0; i < xs.size(); ++i) products = add(products, multiply(xs[i], ys[i]));
  return subtract(products, divide(multiply(fold_with(add, xs), fold_with(add, ys)), count_of(xs)));
}

/// Bounds can put a sum of squares below zero, where it cannot be.
Value squared_deviation(const Values& values) {
  return larger(co_deviation(values, values), Value::of_number(0));
}

Value variance(const Values& values, bool of_sample) {
  const auto freedom = std::ssize(values) - (of_sample ? 1 : 0);
  return freedom == 0 ? Value() : divide(squared_deviation(values), Value::of_number(freedom));
}

}  // namespace

Value aggregate(Op op, const Values& values) {
  if (op == Op::distinct || op == Op::mode) return distinct(values, op == Op::mode);
  if (values.empty()) return {};
  switch (op) {
    case Op::sum:
      return fold_with(add, values);
    case Op::mean:
      return divide(fold_with(add, values), count_of(values));
    case Op::min:
      return fold_with(smaller, values);
    case Op::max:
      return fold_with(larger, values);
    case Op::median:
      return median(values);
    case Op::variance:
    case Op::population_variance:
      return variance(values, op == Op::variance);
    default:
      return square_root(variance(values, op == Op::stdev));
  }
}

Value correlation(const Values& xs, const Values& ys) {
  if (xs.empty()) return {};
  const Value spread = multiply(squared_deviation(xs), squared_deviation(ys));
  if (spread.quantity() && spread.quantity()->amount == 0) return {};
  return divide(co_deviation(xs, ys), square_root(spread));
}

}  // namespace adduce
