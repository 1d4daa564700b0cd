#include "reading/grammar/amounts.hpp"

#include <algorithm>

#include "reading/build.hpp"

namespace adduce::reading {
namespace {

int scale_of(const Field& field) {
  // In "deaths per million" the scale is not the column's own.
  for (const Word& word : field.words) {
    if (word.text == "per" && !word.in_brackets) continue;
    const bool is_divisor =
        &word != field.words.data() && ((&word - 1)->text == "per" || word.follows('/'));
    const auto scale = lexicon().value("scale", word.singular);
    if (scale && !is_divisor) return *scale;
  }
  return 0;
}

/// The powers of ten by which the written number may have to be multiplied.
std::vector<int> shifts_of(const Amount& amount, const Measure& measure) {
  if (!measure.field || !measure.field->is_measure())
    return amount.percent ? std::vector<int>{} : std::vector{amount.scale};
  const Field& field = *measure.field;
  const bool is_fraction = field.largest && *field.largest <= 1;
  if (amount.percent) {
    const auto has_sign = [](const Entry& entry) { return entry.spelling.contains('%'); };
    if (field.cells && std::ranges::any_of(field.cells->entries, has_sign)) return {0};
    if (is_fraction) return field.has_word("%") ? std::vector{0, -2} : std::vector{-2};
    return field.has_word("%") ||
                   (field.has_word_of("proportion") && field.largest <= Rational(200))
               ? std::vector{0}
               : std::vector<int>{};
  }
  const int own_scale = scale_of(field);
  const auto dwarfs_column = [&](int shift) {
    return measure.op != Op::sum && field.largest &&
           amount.value.abs() * Rational::power_of_ten(shift) > *field.largest * 500;
  };
  if (amount.scale > 0) {
    if (own_scale == 0 && amount.scale == 6 && field.has_word("m") && dwarfs_column(amount.scale))
      return {0};
    // The column is then in millions without saying so.
    const bool is_far_above =
        field.largest &&
        amount.value.abs() * Rational::power_of_ten(amount.scale) > *field.largest * 20;
    const bool fits_as_written =
        measure.op != Op::sum && is_far_above && amount.value.abs() <= field.largest;
    return own_scale == 0 && (dwarfs_column(amount.scale) || fits_as_written)
               ? std::vector<int>{}
               : std::vector{amount.scale - own_scale};
  }
  if (own_scale == 0) return {0};
  if (dwarfs_column(0)) return {-own_scale};
  return field.largest && amount.value.abs() > *field.largest ? std::vector{0, -own_scale}
                                                              : std::vector{0};
}

std::optional<Test> clock_test(const Phrase& bound, const Measure& measure) {
  const Kind kind = measure.field ? measure.field->kind : Kind::number;
  Test test{.measure = measure, .op = bound.op};
  for (const Amount& amount : bound.amounts) {
    const auto seconds =
        kind == Kind::time ? parse_time(amount.clock) : parse_duration(amount.clock);
    if (!seconds || (kind != Kind::time && kind != Kind::duration)) return std::nullopt;
    test.bounds.push_back(literal(Value::of_quantity(kind, *seconds)));
  }
  return test;
}

}  // namespace

Op mirrored(Op op) {
  switch (op) {
    case Op::less:
      return Op::greater;
    case Op::greater:
      return Op::less;
    case Op::at_most:
      return Op::at_least;
    case Op::at_least:
      return Op::at_most;
    default:
      return op;
  }
}

std::vector<Test> tests_for(const Phrase& bound, const Measure& measure) {
  const Amount& last = bound.amounts.back();
  if (!last.clock.empty()) {
    const auto test = clock_test(bound, measure);
    return test ? std::vector{*test} : std::vector<Test>{};
  }
  const bool counts = measure.counted && !(measure.field && measure.field->is_measure());
  if (!counts && measure.field && measure.field->kind != Kind::number) return {};

  std::vector<Test> tests;
  for (const int shift : shifts_of(last, measure)) {
    Test test{.measure = measure, .op = bound.op, .decimals = last.decimals - shift};
    for (const Amount& amount : bound.amounts) {
      // In "between 1 and 2 million" both are millions; in "between 500,000 and 2 million", not.
      const bool borrows = amount.scale == 0 && amount.value <= last.value;
      test.bounds.push_back(
          number(amount.value *
                 Rational::power_of_ten(borrows ? shift : shift + amount.scale - last.scale)));
    }
    if (test.op == Op::between && order(test.bounds[0]->value, test.bounds[1]->value) > 0)
      std::swap(test.bounds[0], test.bounds[1]);
    tests.push_back(test);
    // "Ranked above 5" may be 1 to 4.
    if (bound.vertical && measure.field && measure.field->role == Role::ordinal)
      tests.emplace_back(test).op = mirrored(test.op);
  }
  return tests;
}

Expr condition_of(const Test& test, const Expr& value) {
  std::vector<Expr> operands = {value};
  operands.append_range(test.bounds);
  return make(test.op, std::move(operands));
}

}  // namespace adduce::reading
