// Dates as days since 1970-01-01, times and durations as exact seconds, and their ISO 8601 forms.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/rational.hpp"

namespace adduce {

inline constexpr std::int64_t seconds_per_day = 86'400;

/// A day of the proleptic Gregorian calendar.
struct CivilDate {
  int year = 1970;
  int month = 1;
  int day = 1;
};

/// Empty for a day that does not exist, or that lies outside the years 1 to 9999.
std::optional<std::int64_t> to_days(CivilDate date);
/// Refuses a day outside the years 1 to 9999.
CivilDate to_civil(std::int64_t days);
/// Monday is 1 and Sunday 7.
int weekday_of(std::int64_t days);

std::string_view month_name(int month);
std::string_view weekday_name(int weekday);
/// Reads a lower-case English name, in full or abbreviated: "september", "sept", "sep".
std::optional<int> month_named(std::string_view word);
std::optional<int> weekday_named(std::string_view word);

/// "2024-03-01".
std::string format_date(std::int64_t days);
std::optional<std::int64_t> parse_iso_date(std::string_view text);
/// "2024-03-01T09:30:00", from seconds since 1970.
std::string format_timestamp(const Rational& seconds);
std::optional<Rational> parse_iso_timestamp(std::string_view text);
/// "09:30:00", from seconds since midnight. Seconds are optional on input.
std::string format_time(const Rational& seconds);
std::optional<Rational> parse_time(std::string_view text);
/// "1:02:03" or "2:03.5". Two parts are minutes and seconds.
std::string format_duration(const Rational& seconds);
std::optional<Rational> parse_duration(std::string_view text);

}  // namespace adduce
