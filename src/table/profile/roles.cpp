#include "table/profile/roles.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "table/read/units.hpp"
#include "table/read/words.hpp"

namespace adduce {
namespace {

constexpr std::string_view number_words = "no nr num number # n";
constexpr std::string_view id_words =
    "id uid uuid guid code zip zipcode postcode sku isbn issn upc ean gtin barcode iban ssn fips "
    "phone telephone fax serial ref key pin bib";
constexpr std::string_view period_words =
    "week wk season series episode ep round rd rnd game match race stage day month quarter hour "
    "period order track lane chapter edition district tie";
/// Alone and in the singular, over whole numbers, these say which one and not how many.
constexpr std::string_view record_words =
    "invoice receipt ticket transaction booking claim case visit session trial batch lot account "
    "customer client patient respondent participant subject user member employee student store "
    "branch product item part room route flight bus site zone ward plot household version";
constexpr std::string_view ordinal_words =
    "rank ranking ranked rk pos position place placing placement seed standing finish fin grid "
    "pick";
constexpr std::string_view year_words =
    "year years yr season date founded established opened closed built born died birth death "
    "joined left elected released launched completed introduced retired debut since from to until "
    "commenced started ended start end first last fy vintage";
constexpr std::string_view measure_words =
    "amount total sum count quantity qty price cost value revenue profit income salary wage pay "
    "budget spend balance fee rent tax population pop area length height weight mass width depth "
    "elevation altitude distance size volume capacity attendance enrollment enrolment score rating "
    "elo rate average avg mean density speed power output production stock usage yield energy "
    "crowd gross net turnover debit credit payment % percent age duration";

/// The words outside parentheses, where a header has any.
Words main_words(std::string_view header) {
  Words words = words_of(header.substr(0, header.find('(')));
  return words.empty() ? words_of(header) : words;
}

bool is_plural(std::string_view word) {
  return word.size() > 2 && word.ends_with('s') && !word.ends_with("ss") &&
         !is_among(word, "series status pos census");
}

/// "No. of shows", "# employees", "num_orders".
bool counts_things(const Words& words) {
  for (std::size_t i = 0; i + 1 < words.size(); ++i) {
    if (!is_among(words[i], number_words)) continue;
    if (words[i + 1] == "of") return true;
    if (i == 0 && !is_among(words[1], "in on for overall #")) return true;
  }
  return false;
}

bool names_an_ordinal(const Words& words) {
  if (words.empty()) return false;
  // "1st place" and "pole position" count how often it was won.
  if (words.size() == 2 && is_among(words[0], "1st 2nd 3rd 4th first second third pole")) {
    return is_among(words[1], "rank ranking");
  }
  const auto qualifies = [](const std::string& word) {
    return all_digits(word) || is_among(word, "in by of on at");
  };
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (!is_among(words[i], ordinal_words)) continue;
    if (i + 1 == words.size() || qualifies(words[i + 1])) return true;
    if (words[i] == "rank" && !is_among(words[i + 1], "points score change")) return true;
  }
  return false;
}

bool is_sole(const Words& words, std::string_view list) {
  return words.size() == 1 && is_among(words[0], list);
}

bool holds_years(std::string_view header, const Words& words, const NumberTraits& traits) {
  if (!traits.are_bare || traits.greatest > 2200) return false;

  if (traits.least < 1000 || !unit_in_header(header).empty()) return false;
  const bool is_dated = any_among(words, year_words);
  if (is_dated && !any_among(words, measure_words) && !counts_things(words)) {
    return traits.least >= 1700 || !names_a_measure(header) || any_among(words, "years");
  }
  return traits.least >= 1800 && traits.greatest <= 2040 && !names_a_measure(header) &&
         !names_an_id(header) && !std::ranges::any_of(words, all_digits);
}

}  // namespace

bool names_an_id(std::string_view header) {
  const Words words = main_words(header);
  if (words.empty() || words.size() > 5 || counts_things(words) || any_among(words, "per %"))
    return false;
  if (is_sole(words, "n") || words.front() == "total") return false;
  if (words.size() > 2 && words[words.size() - 2] == "of") return false;  // "lines of code"
  return is_among(words.back(), id_words) || is_among(words.back(), "no nr number #") ||
         is_among(words.front(), "id no nr # zip") ||
         is_sole(words, "num userid orderid customerid productid");
}

bool names_a_measure(std::string_view header) {
  const Words words = main_words(header);
  return !names_an_id(header) && (counts_things(words) || any_among(words, measure_words) ||
                                  std::ranges::any_of(words, is_plural));
}

bool names_a_count(std::string_view header) {
  const Words words = main_words(header);
  return counts_things(words) || any_among(words, "count n cases deaths population attendance");
}

bool names_a_numbering(std::string_view header) {
  const Words words = main_words(header);
  return (names_an_id(header) && !is_sole(words, "number")) || names_an_ordinal(words) ||
         is_sole(words, period_words) || is_sole(words, "year yr date");
}

Role role_of_numbers(std::string_view header, const NumberTraits& traits) {
  const Words words = main_words(header);
  if (traits.ordinals * 2 > traits.count) return Role::ordinal;
  if (is_sole(words, "year yr") && (traits.are_whole || traits.least >= 1000)) return Role::year;
  if (!traits.are_whole) {
    return names_an_id(header) && is_among(words.back(), "id code #") ? Role::id : Role::measure;
  }
  if (holds_years(header, words, traits)) return Role::year;
  if (names_an_ordinal(words)) return Role::ordinal;

  // "Number" heads counts as often as it does shirts and seats.
  if (is_sole(words, "number num")) {
    return traits.is_serial || (traits.are_distinct && traits.greatest < 100) ? Role::id
                                                                              : Role::measure;
  }
  if (names_an_id(header) || is_sole(words, "date") || is_sole(words, record_words))
    return Role::id;
  if (is_sole(words, period_words) && (traits.greatest <= 400 || traits.are_distinct))
    return Role::id;
  if (!traits.is_serial || names_a_measure(header)) return Role::measure;
  // A few rows may count 1, 2, 3 by chance, and a column called "x" is there to be computed with.
  const bool expects_serial = words.empty() || any_among(words, "unnamed index row entry") ||
                              is_among(words.back(), period_words);
  return expects_serial || (traits.count >= 5 && header.size() > 2) ? Role::id : Role::measure;
}

std::set<Operation> default_lifts(Kind kind, Role role) {
  using enum Operation;
  if (kind == Kind::code) return {};
  if (kind == Kind::text || role == Role::measure) return {sum, mean, rank};
  if (role == Role::ordinal || role == Role::year) return {mean, rank};
  return {rank};
}

}  // namespace adduce
