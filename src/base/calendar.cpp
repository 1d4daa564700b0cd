#include "base/calendar.hpp"

#include <array>
#include <chrono>

#include "base/refusal.hpp"
#include "base/text.hpp"

namespace adduce {
namespace {

constexpr auto months =
    std::to_array<std::string_view>({"January", "February", "March", "April", "May", "June", "July",
                                     "August", "September", "October", "November", "December"});
constexpr auto weekdays = std::to_array<std::string_view>(
    {"Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"});

constexpr std::int64_t first_day = -719'162;  // 0001-01-01
constexpr std::int64_t last_day = 2'932'896;  // 9999-12-31

template <std::size_t Count>
std::optional<int> position_of(std::string_view word,
                               const std::array<std::string_view, Count>& names) {
  const bool short_form =
      word.size() == 3 || word == "sept" || word == "tues" || word == "thur" || word == "thurs";
  for (std::size_t i = 0; i < Count && !word.empty(); ++i) {
    const std::string_view rest = names[i].substr(1);
    if (word.front() != names[i].front() - 'A' + 'a') continue;
    if (word.substr(1) == rest || (short_form && rest.starts_with(word.substr(1)))) {
      return static_cast<int>(i) + 1;
    }
  }
  return std::nullopt;
}

/// Two digits below 60, with any decimals.
std::optional<Rational> parse_sixtieths(std::string_view text, bool may_have_decimals) {
  const bool decimals = may_have_decimals && text.size() > 3 && text[2] == '.';
  if (!all_digits(text.substr(0, 2)) ||
      (decimals ? !all_digits(text.substr(3)) : text.size() != 2)) {
    return std::nullopt;
  }
  auto value = Rational::parse(text);
  return value && *value < 60 ? value : std::nullopt;
}

/// Splits off whole minutes and returns them with the seconds written as "07" or "07.25".
std::pair<Rational, std::string> minutes_and_seconds(const Rational& seconds) {
  const Rational shown = seconds.decimal_places() ? seconds : seconds.round(9);
  const Rational minutes = (shown / 60).floor();
  const Rational rest = shown - minutes * 60;
  return {minutes, (rest < 10 ? "0" : "") + rest.decimal()};
}

}  // namespace

std::optional<std::int64_t> to_days(CivilDate date) {
  if (date.year < 1 || date.year > 9999 || date.month < 1 || date.month > 12 || date.day < 1 ||
      date.day > 31) {
    return std::nullopt;
  }
  const auto civil = std::chrono::year(date.year) / date.month / date.day;
  if (!civil.ok()) return std::nullopt;
  return std::chrono::sys_days(civil).time_since_epoch().count();
}

CivilDate to_civil(std::int64_t days) {
  if (days < first_day || days > last_day) {
    refuse(Cause::out_of_domain, "a date falls outside the years 1 to 9999");
  }
  const std::chrono::year_month_day civil{std::chrono::sys_days(std::chrono::days(days))};
  return {static_cast<int>(civil.year()), static_cast<int>(static_cast<unsigned>(civil.month())),
          static_cast<int>(static_cast<unsigned>(civil.day()))};
}

int weekday_of(std::int64_t days) { return static_cast<int>(((days + 3) % 7 + 7) % 7) + 1; }

std::string_view month_name(int month) { return months.at(month - 1); }
std::string_view weekday_name(int weekday) { return weekdays.at(weekday - 1); }
std::optional<int> month_named(std::string_view word) { return position_of(word, months); }
std::optional<int> weekday_named(std::string_view word) { return position_of(word, weekdays); }

std::string format_date(std::int64_t days) {
  const auto [year, month, day] = to_civil(days);
  return fmt::format("{:04}-{:02}-{:02}", year, month, day);
}

std::optional<std::int64_t> parse_iso_date(std::string_view text) {
  if (text.size() != 10 || text[4] != '-' || text[7] != '-') return std::nullopt;
  const auto part = [&](std::size_t at, std::size_t length) {
    return static_cast<int>(parse_natural(text.substr(at, length)).value_or(0));
  };
  return to_days({part(0, 4), part(5, 2), part(8, 2)});
}

std::string format_timestamp(const Rational& seconds) {
  const Rational days = (seconds / seconds_per_day).floor();
  return format_date(days.to_integer().value_or(last_day + 1)) + "T" +
         format_time(seconds - days * seconds_per_day);
}

std::optional<Rational> parse_iso_timestamp(std::string_view text) {
  if (text.size() < 12 || (text[10] != 'T' && text[10] != ' ')) return std::nullopt;
  const auto days = parse_iso_date(text.substr(0, 10));
  const auto time = parse_time(text.substr(11));
  if (!days || !time) return std::nullopt;
  return *days * seconds_per_day + *time;
}

std::string format_time(const Rational& seconds) {
  const auto [minutes, rest] = minutes_and_seconds(seconds);
  const std::int64_t whole = minutes.to_integer().value_or(0);
  return fmt::format("{:02}:{:02}:{}", whole / 60, whole % 60, rest);
}

std::optional<Rational> parse_time(std::string_view text) {
  const auto parts = split(text, ':');
  if (parts.size() < 2 || parts.size() > 3 || parts[0].size() > 2) return std::nullopt;
  const auto hours = parse_natural(parts[0]);
  const auto minutes = parse_sixtieths(parts[1], false);
  const auto seconds = parts.size() == 3 ? parse_sixtieths(parts[2], true) : Rational(0);
  if (!hours || *hours > 23 || !minutes || !seconds) return std::nullopt;
  return *hours * 3600 + *minutes * 60 + *seconds;
}

std::string format_duration(const Rational& seconds) {
  if (seconds.sign() < 0) return "-" + format_duration(-seconds);
  const auto [minutes, rest] = minutes_and_seconds(seconds);
  if (minutes < 60) return fmt::format("{}:{}", minutes.fraction(), rest);
  const Rational hours = (minutes / 60).floor();
  return fmt::format("{}:{:0>2}:{}", hours.fraction(), (minutes - hours * 60).fraction(), rest);
}

std::optional<Rational> parse_duration(std::string_view text) {
  const bool negative = text.starts_with('-');
  const auto parts = split(text.substr(negative ? 1 : 0), ':');
  const auto leading = parse_natural(parts[0]);
  if (parts.size() < 2 || parts.size() > 3 || !leading) return std::nullopt;
  Rational total = *leading;
  for (std::size_t i = 1; i < parts.size(); ++i) {
    const auto part = parse_sixtieths(parts[i], i + 1 == parts.size());
    if (!part) return std::nullopt;
    total = total * 60 + *part;
  }
  return negative ? -total : total;
}

}  // namespace adduce
