#include "base/rational.hpp"

#include <gmpxx.h>
#include <gtest/gtest.h>

#include "base/limits.hpp"
#include "base/refusal.hpp"
#include "support/random.hpp"

namespace adduce::testing {
namespace {

Rational number(std::string_view text) { return Rational::parse(text).value(); }

/// Near the sizes at which a machine word, or a product of two, overflows.
mpz_class near_an_edge(Random& random) {
  const std::string bits = random.pick({"0", "2", "31", "32", "62", "63", "63", "64", "100"});
  const mpz_class edge = mpz_class(1) << std::stoul(bits);
  return (edge + random.between(-2, 2)) * (random.one_in(2) ? 1 : -1);
}

mpq_class random_fraction(Random& random) {
  mpz_class below = random.one_in(2) ? 1 : near_an_edge(random);
  mpq_class fraction(near_an_edge(random), below == 0 ? 1 : below);
  fraction.canonicalize();
  return fraction;
}

TEST(Rational, AgreesWithGmpAroundTheEdgesOfMachineWords) {
  Random random;
  for (int i = 0; i < cases(20'000); ++i) {
    const mpq_class x = random_fraction(random);
    const mpq_class y = random_fraction(random);
    SCOPED_TRACE(x.get_str() + " and " + y.get_str());
    const Rational a = number(x.get_str());
    const Rational b = number(y.get_str());
    ASSERT_EQ((a + b).fraction(), mpq_class(x + y).get_str());
    ASSERT_EQ((a - b).fraction(), mpq_class(x - y).get_str());
    ASSERT_EQ((a * b).fraction(), mpq_class(x * y).get_str());
    ASSERT_EQ(y == 0 ? "" : (a / b).fraction(), y == 0 ? "" : mpq_class(x / y).get_str());
    ASSERT_TRUE((a <=> b) == (cmp(x, y) <=> 0));
    mpz_class floor;
    mpz_fdiv_q(floor.get_mpz_t(), x.get_num_mpz_t(), x.get_den_mpz_t());
    ASSERT_EQ(a.floor().fraction(), floor.get_str());
  }
}

TEST(Rational, NegatesTheMostNegativeWord) {
  EXPECT_EQ((-Rational(INT64_MIN)).fraction(), "9223372036854775808");
  EXPECT_EQ((Rational(INT64_MIN) + 1).to_integer(), INT64_MIN + 1);
  EXPECT_EQ((Rational(INT64_MAX) + 1).to_integer(), std::nullopt);
}

TEST(Rational, ParsesDecimalsAndFractionsOnly) {
  for (const auto& [text, exact] : {std::pair("3.50", "7/2"),
                                    {".5", "1/2"},
                                    {"-1e-3", "-1/1000"},
                                    {"+2E2", "200"},
                                    {"-6/4", "-3/2"},
                                    {"-0", "0"},
                                    {"010", "10"}}) {
    EXPECT_EQ(number(text).fraction(), exact);
  }
  for (const char* text : {"", "-", ".", "1.2.3", "1,000", " 1", "1e", "1/0", "1/-2", "0x10", "nan",
                           "--1", "1e99999"}) {
    EXPECT_FALSE(Rational::parse(text)) << text;
  }
}

TEST(Rational, RoundsHalvesAwayFromZero) {
  EXPECT_EQ(number("2.5").round().decimal(), "3");
  EXPECT_EQ(number("-2.5").round().decimal(), "-3");
  EXPECT_EQ(number("2.675").round(2).decimal(), "2.68");
  EXPECT_EQ(number("2.67499999999999999999999").round(2).decimal(), "2.67");
  EXPECT_EQ(number("1250").round(-2).decimal(), "1300");
  EXPECT_EQ(number("-0.004").fixed(2), "0.00");
  EXPECT_EQ(number("9.995").fixed(2), "10.00");
}

TEST(Rational, PrintsInFullOrToFifteenDigits) {
  EXPECT_EQ(number("1/1048576").decimal(), "0.00000095367431640625");
  EXPECT_EQ(number("-2/3").decimal(), "-0.666666666666667");
  EXPECT_EQ(number("1000/7").decimal(), "142.857142857143");
  EXPECT_EQ(number("1/30000").decimal(), "0.0000333333333333333");
  EXPECT_EQ(number("100000000000000000000/3").decimal(), "33333333333333333333.3333");
}

TEST(Rational, EnclosesSquareRootsTightly) {
  Random random;
  for (int i = 0; i < cases(500); ++i) {
    const Rational x = number(random_fraction(random).get_str()).abs();
    const auto [low, high] = x.sqrt_bounds();
    ASSERT_TRUE(low * low <= x && x <= high * high) << x.fraction();
    ASSERT_TRUE((high - low) * Rational::power_of_ten(40) <= low) << x.fraction();
    ASSERT_TRUE((x * x).sqrt_bounds() == std::pair(x, x)) << x.fraction();
  }
}

TEST(Rational, RefusesWhatHasNoValueOrNoRoom) {
  EXPECT_EQ(attempt([] { return Rational(1) / 0; }).error().cause, Cause::division_by_zero);
  EXPECT_EQ(attempt([] { return Rational(-1).sqrt_bounds(); }).error().cause, Cause::out_of_domain);
  const auto squared_without_end = attempt([] {
    Rational x = 10;
    for (int i = 0; i < 64; ++i) x = x * x;
  });
  EXPECT_EQ(squared_without_end.error().cause, Cause::limit_exceeded);
  EXPECT_FALSE(Rational::parse(std::string(limits::number_digits + 1, '1')));
}

}  // namespace
}  // namespace adduce::testing
