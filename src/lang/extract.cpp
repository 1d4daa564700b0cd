#include "lang/extract.hpp"

#include <algorithm>

#include "base/calendar.hpp"
#include "base/refusal.hpp"
#include "base/text.hpp"
#include "lang/scalar.hpp"

namespace adduce {
namespace {

Value not_found(Kind kind, const Text& text, std::string_view what, Bounds bounds = {}) {
  return Value::of_unknown({kind, std::move(bounds.low), std::move(bounds.high),
                            fmt::format("{} holds no single {}", in_quotes(text.spelling), what)});
}

/// Digits with commas between thousands and one decimal point; "1,5" and "1.2.3" are neither.
std::optional<Rational> english_number(std::string_view written) {
  const std::size_t point = std::min(written.find('.'), written.size());
  const auto groups = split(written.substr(0, point), ',');
  std::string plain;
  for (std::size_t i = 0; i < groups.size(); ++i) {
    const bool fits =
        i == 0 ? groups[i].size() <= 3 && !groups[i].starts_with('0') : groups[i].size() == 3;
    if (groups.size() > 1 && !fits) return std::nullopt;
    plain += groups[i];
  }
  return Rational::parse(plain.append(written.substr(point)));
}

/// Whether a number may go on into `rest`, as those of "1½", "1 200" and "1e5" do.
bool may_continue(std::string_view rest) {
  if (rest.empty()) return false;
  const auto digits = std::ranges::find_if_not(rest.substr(1), is_digit) - rest.substr(1).begin();
  if (rest.front() == 'e') return digits > 0 || rest.starts_with("e-") || rest.starts_with("e+");
  if ((rest.front() == ' ' || rest.front() == '\'') && digits == 3) return true;
  if (rest.starts_with(' ')) rest.remove_prefix(1);
  const char32_t next = rest.empty() ? 0 : take_character(rest);
  return (next >= U'¼' && next <= U'¾') || (next >= U'⅐' && next <= U'⅞');
}

/// Whether `before` ends in a minus sign. The dash of "3-1" or "A-4" is none.
bool ends_in_minus(std::string_view before) {
  const auto drop = [&](std::initializer_list<std::string_view> endings) {
    const auto* found =
        std::ranges::find_if(endings, [&](auto end) { return before.ends_with(end); });
    if (found != endings.end()) before.remove_suffix(found->size());
    return found != endings.end();
  };
  drop({"$", "€", "£", "¥"});
  return drop({"-", "−", "–"}) &&
         (before.empty() || drop({" ", "(", "[", ":", "=", "$", "€", "£", "¥"}));
}

/// What a text says of the calendar, in the order in which it says it.
struct Mentioned {
  std::vector<int> years;
  std::vector<int> months;
  std::vector<int> days;
};

/// "2005-06" may be a season or a month, and "2005-13" a span of years.
void note_after_year(int two_digits, bool alone, Mentioned& found) {
  const int year = found.years.back();
  const int later = year - year % 100 + two_digits + (two_digits <= year % 100 ? 100 : 0);
  const bool may_be_month = alone && two_digits >= 1 && two_digits <= 12;
  if (may_be_month && later != year + 1) {
    found.months.push_back(two_digits);
  } else {
    found.years.push_back(later);
  }
}

Mentioned mentioned_in(const Text& source) {
  const std::string folded = fold_loosely(source.spelling);
  const std::string_view text = folded;
  if (const auto days = parse_iso_date(text.substr(0, 10)); days && text.size() <= 19) {
    const auto [year, month, day] = to_civil(*days);
    return {{year}, {month}, {day}};
  }
  Mentioned found;
  std::size_t year_end = 0;
  for (std::size_t at = 0, end = 1; at < text.size(); at = end++) {
    const auto continues = is_digit(text[at]) ? is_digit : is_ascii_letter;
    if (!continues(text[at])) continue;
    while (end < text.size() && continues(text[end])) ++end;
    const auto run = text.substr(at, end - at);
    const auto number = static_cast<int>(run.size() <= 4 ? parse_natural(run).value_or(-1) : -1);
    const auto gap = year_end > 0 ? trim(text.substr(year_end, at - year_end)) : "";
    if (const auto month = month_named(run)) {
      found.months.push_back(*month);
    } else if (number >= 1000 && number < 3000) {
      found.years.push_back(number);
      year_end = end;
    } else if (number >= 0 && run.size() == 2 && (gap == "-" || gap == "/")) {
      note_after_year(number, text.size() == 7, found);
    } else if (number >= 1 && number <= 31) {
      found.days.push_back(number);
    }
  }
  if (found.months.empty()) found.days.clear();
  return found;
}

Value single(const std::vector<int>& values, const Text& text, std::string_view what, bool spans) {
  if (values.empty()) return not_found(Kind::number, text, what);
  const auto [low, high] = std::ranges::minmax(values);
  // "1999–" and "1999–present" go on past the year they name.
  const std::string folded = fold_loosely(text.spelling);
  if (what == "year" && (folded.ends_with('-') || folded.ends_with("present"))) {
    return not_found(Kind::number, text, what, {.low = low});
  }
  return not_found(Kind::number, text, what, spans || low == high ? Bounds{low, high} : Bounds{});
}

Value quarter_of(const Value& month) {
  return rounded(Op::ceiling, divide(month, Value::of_number(3)), 0);
}

/// `op` applied to a date known in its three parts, any of which may be unknown.
Value from_parts(Op op, const Value& year, const Value& month, const Value& day) {
  if (op == Op::year) return year;
  if (op == Op::month) return month;
  if (op == Op::day) return day;
  if (op == Op::quarter) return quarter_of(month);
  const bool whole_date = op == Op::date || op == Op::weekday;
  const Kind kind = op == Op::date ? Kind::date : Kind::text;
  std::vector<int> parts;
  for (const Value& part :
       {year, op == Op::year_quarter ? quarter_of(month) : month, whole_date ? day : year}) {
    if (part.unknown()) return bounded(kind, {}, part);
    parts.push_back(static_cast<int>(*part.quantity()->amount.to_integer()));
  }
  if (op == Op::year_month) return Value::of_text(fmt::format("{:04}-{:02}", parts[0], parts[1]));
  if (op == Op::year_quarter) return Value::of_text(fmt::format("{:04}-Q{}", parts[0], parts[1]));
  const auto days = to_days({parts[0], parts[1], parts[2]});
  if (!days) {
    return Value::of_unknown(
        {.kind = kind,
         .source = fmt::format("{} {} has no day {}", month_name(parts[1]), parts[0], parts[2])});
  }
  return op == Op::date ? Value::of_quantity(Kind::date, *days)
                        : Value::of_text(std::string(weekday_name(weekday_of(*days))));
}

}  // namespace

Value number_in(const Value& value, std::size_t nth) {
  if (!value.text()) return value.is_missing() ? value : bounded(Kind::number, {}, value);
  const std::string_view text = value.text()->folded;
  const auto digit_at = [&](std::size_t at) { return at < text.size() && is_digit(text[at]); };
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool follows_word = at > 0 && (is_ascii_letter(text[at - 1]) || text[at - 1] == '.');
    const bool bare_point = text[at] == '.' && digit_at(at + 1) && !follows_word;
    if (!digit_at(at) && !bare_point) continue;
    std::size_t end = at + 1;
    while (digit_at(end) || (digit_at(end + 1) && (text[end] == ',' || text[end] == '.'))) ++end;
    if (--nth == 0) {
      const auto number = english_number(text.substr(at, end - at));
      if (!number || may_continue(text.substr(end))) break;
      return Value::of_number(ends_in_minus(text.substr(0, at)) ? -*number : *number);
    }
    at = end;
  }
  return not_found(Kind::number, *value.text(), "number in that place");
}

Value calendar_part(Op op, const Value& from) {
  if (from.is_missing()) return from;
  if (const Text* text = from.text()) {
    const auto [years, months, days] = mentioned_in(*text);
    const bool one_year = years.empty() || std::ranges::min(years) == std::ranges::max(years);
    return from_parts(op, single(years, *text, "year", true),
                      single(months, *text, "month", one_year && std::ranges::is_sorted(months)),
                      single(days, *text, "day", false));
  }
  if (from.unknown()) {
    const Value unknown = bounded(Kind::number, {}, from);
    if (!find_doubt(unknown)) refuse_unknown(*from.unknown());
    return op == Op::hour ? unknown : from_parts(op, unknown, unknown, unknown);
  }
  const Rational& amount = from.quantity()->amount;
  const Rational days = from.kind() == Kind::date ? amount : (amount / seconds_per_day).floor();
  if (op == Op::hour) return Value::of_number(((amount - days * seconds_per_day) / 3600).floor());
  const auto [year, month, day] = to_civil(days.to_integer().value_or(INT64_MAX));
  return from_parts(op, Value::of_number(year), Value::of_number(month), Value::of_number(day));
}

}  // namespace adduce
