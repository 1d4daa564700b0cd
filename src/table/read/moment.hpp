// Dates and times as people write them: "1/11/99", "Tuesday, 4 March 2008", "9:30 pm".
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>

#include "base/rational.hpp"

namespace adduce {

enum class DateOrder : std::uint8_t { dmy, mdy };

/// A date, perhaps with a time. Which day it is may still depend on the order of its parts.
struct WrittenDate {
  std::optional<std::int64_t> day_first;  ///< Days since 1970, where that order gives a date.
  std::optional<std::int64_t> month_first;
  std::optional<Rational> time;             ///< Seconds since midnight.
  std::optional<std::int64_t> zone_offset;  ///< Seconds ahead of UTC.
  bool is_annotated = false;                ///< A note was left out, or the century is a guess.

  std::optional<std::int64_t> days(DateOrder order) const {
    return order == DateOrder::dmy ? day_first : month_first;
  }
  bool fits(DateOrder order) const { return days(order).has_value(); }
  bool is_ambiguous() const { return day_first && month_first && day_first != month_first; }
};

/// Empty unless the cell has a day, a month and a year. "20240301" is a date here.
std::optional<WrittenDate> scan_date(std::string_view cell);
/// The first and last day of "May 1944" or "1944".
std::optional<std::pair<std::int64_t, std::int64_t>> scan_period(std::string_view cell);
/// Seconds since midnight, from "21:30", "9:30:15 PM" or "9pm".
std::optional<Rational> scan_time(std::string_view cell);

}  // namespace adduce
