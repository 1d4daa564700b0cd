// The categories of the reader's grammar.
#pragma once

#include <cstdint>
#include <string_view>

namespace adduce::reading {

// clang-format off
enum class Tag : std::uint8_t {
  // Operator words that a clause reads for itself. operators.txt lists the words of each.
  what, who, when, where, how_many, how_much, aggregate, number_of, tally, distinct, between, from,
  to, conjunction, than, adjacent, single, by, each, per, sort, direction, difference, change,
  from_previous, percentage, fraction, ratio, correlation, arithmetic,
  // Operator words that only make larger phrases.
  how, compare, vertical, or_more, disjunction, negation, exclusion, none, absent, search, same,
  relation, onwards, neighbour, end, commonest, rounding, decimals,
  // Other phrases that only make larger ones.
  number,       ///< "3.5 million"
  ordinal,      ///< "second"
  period,       ///< "March 2024"
  stretch,      ///< "since March 2024"
  adjective,    ///< "tall"
  quotation,    ///< Words in quotes, whatever they are.
  // Phrases that a clause reads.
  field,        ///< A column, or something computed from each row.
  noun,         ///< A word for the rows that is no column's name.
  filter,       ///< "in the north", "with over 3 goals"
  bound,        ///< "over 3"
  pick,         ///< "highest", "top 3", "first", "after Smith"
  comparative,  ///< "more", "taller"
  either_way,   ///< "more or less"
  precision,    ///< "to 2 decimal places"
};
// clang-format on

constexpr bool is_read_by_clause(Tag tag) { return tag < Tag::how || tag >= Tag::field; }

/// The tag of an operator word, as operators.txt spells it.
Tag tag_named(std::string_view name);

}  // namespace adduce::reading
