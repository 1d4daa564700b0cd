// Dates, text and JSON.
#include <gtest/gtest.h>

#include "base/calendar.hpp"
#include "base/digest.hpp"
#include "base/json.hpp"
#include "base/text.hpp"

namespace adduce {
namespace {

using Words = std::vector<std::string>;

TEST(Calendar, CountsEveryDayOfFourCenturies) {
  std::int64_t days = -25'567;  // 1900-01-01, a Monday.
  int weekday = 1;
  for (int year = 1900; year < 2300; ++year) {
    const bool leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    int month = 1;
    for (const int length : {31, leap ? 29 : 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31}) {
      for (int day = 1; day <= length; ++day, ++days, weekday = weekday % 7 + 1) {
        const CivilDate back = to_civil(days);
        ASSERT_TRUE(to_days({year, month, day}) == days && weekday_of(days) == weekday &&
                    back.year == year && back.month == month && back.day == day)
            << days;
      }
      ASSERT_FALSE(to_days({year, month++, length + 1}));
    }
  }
}

TEST(Calendar, ReadsAndWritesIsoForms) {
  EXPECT_EQ(format_date(parse_iso_date("0001-01-01").value()), "0001-01-01");
  EXPECT_EQ(format_timestamp(Rational(-1) / 2), "1969-12-31T23:59:59.5");
  EXPECT_EQ(parse_iso_timestamp("1970-01-02 00:01"), Rational(86'460));
  EXPECT_EQ(format_time(parse_time("9:05").value()), "09:05:00");
  EXPECT_EQ(parse_duration("-2:03.5"), Rational(-247) / 2);
  EXPECT_EQ(format_duration(97'384), "27:03:04");
  EXPECT_EQ(format_duration(Rational(100) / 3), "0:33.333333333");
  for (const char* bad : {"2023-02-29", "2024-1-01", "0000-01-01", "2024-01-0x"})
    EXPECT_FALSE(parse_iso_date(bad)) << bad;
  for (const char* bad : {"24:00", "9:60", "9:5", "9", "9:05:", ":05"})
    EXPECT_FALSE(parse_time(bad)) << bad;
  EXPECT_EQ(attempt([] { return format_date(3'000'000); }).error().cause, Cause::out_of_domain);
}

TEST(Calendar, KnowsNamesAndTheirShortForms) {
  EXPECT_EQ(month_named("sept"), 9);
  EXPECT_EQ(month_named("jun"), 6);
  EXPECT_EQ(weekday_named("thurs"), 4);
  for (const char* other : {"", "ma", "marc", "mayor"}) EXPECT_FALSE(month_named(other)) << other;
}

TEST(Text, FoldsCaseSpacesAndCompositionButNotAccents) {
  EXPECT_EQ(fold("  New\u00A0 \tYORK "), "new york");
  EXPECT_EQ(fold("Co\u0301rdoba"), "córdoba");
  EXPECT_EQ(fold("Straße"), fold("STRASSE"));
  EXPECT_NE(fold("año"), fold("ano"));
  EXPECT_NE(fold("10²"), fold("102"));
  EXPECT_EQ(fold_loosely("Córdoba"), "cordoba");
  EXPECT_EQ(trim("\u2003é \u00A0"), "é");
}

TEST(Text, FindsBytesThatAreNotUtf8) {
  EXPECT_EQ(find_invalid_utf8("aé€😀"), std::nullopt);
  for (const char* bad : {"a\xC3", "a\xC0\x80", "a\xED\xA0\x80", "a\xFF"})
    EXPECT_EQ(find_invalid_utf8(bad), 1U);
}

TEST(Text, SuggestsTheNearestFirst) {
  EXPECT_EQ(edit_distance("kitten", "sitting", 5), 3U);
  EXPECT_EQ(edit_distance("revenue", "reveune", 5), 1U);
  EXPECT_EQ(edit_distance("abcdef", "uvwxyz", 2), 3U);
  EXPECT_EQ(near_matches("revnue", {"region", "revenues", "revenue"}),
            (Words{"revenue", "revenues"}));
  EXPECT_EQ(near_matches("7", {"007", "123"}), Words{"007"});
  EXPECT_EQ(near_matches("Peru", {"Chile"}), Words{});
}

TEST(Text, IsShownSafelyAndReadably) {
  EXPECT_EQ(printable("a\x1b[31m\nb\xFF"), "a\\u001b[31m b\uFFFD");
  std::string override_direction;
  append_character(override_direction, 0x202E);
  EXPECT_EQ(printable(override_direction), "\\u202e");
  EXPECT_EQ(display_width("e\u0301東京"), 5U);
  EXPECT_EQ(with_separators("-123456.7891"), "-123,456.7891");
  EXPECT_EQ(counted(1794, "row"), "1,794 rows");
  EXPECT_EQ(listed({"a", "b", "c"}, "or"), "a, b or c");
}

TEST(Json, HasOneCanonicalFormAndKeepsTheOrderOfMembers) {
  const Json json = must(Json::parse(R"( {"b": [1, null, true], "a": "\u00e9\n\u0001\/"} )"));
  EXPECT_EQ(json.canonical(), R"({"a":"é\n\u0001/","b":[1,null,true]})");
  EXPECT_EQ(json.pretty(), "{\n  \"b\": [1, null, true],\n  \"a\": \"é\\n\\u0001/\"\n}");
}

TEST(Json, RefusesWhatTwoReadersMightReadDifferently) {
  for (const std::string& text :
       Words{R"({"a":1,"a":2})", "1.0", "1e2", "9223372036854775808", "{} x", "[1,]", "",
             "\"\xFF\"", R"("\ud800")", std::string("{}\0x", 4)}) {
    const auto parsed = Json::parse(text);
    ASSERT_FALSE(parsed) << text;
    EXPECT_EQ(parsed.error().cause, Cause::bad_certificate) << text;
  }
  EXPECT_EQ(Json::parse(std::string(100'000, '[')).error().cause, Cause::limit_exceeded);
  EXPECT_EQ(attempt([] { return Json(1).string(); }).error().message, "expected a string, found 1");
}

TEST(Digest, IsSha256) {
  EXPECT_EQ(sha256("abc"), "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
}

}  // namespace
}  // namespace adduce
