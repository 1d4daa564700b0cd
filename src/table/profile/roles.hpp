// What a column is for, from its header and its values, and which lifts that gives it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <set>
#include <string_view>

#include "table/profile/profile.hpp"

namespace adduce {

/// What the numbers of a column are like, each distinct spelling counting once.
struct NumberTraits {
  std::size_t count = 0;
  std::size_t ordinals = 0;  ///< Written as "6th".
  bool are_whole = true;     ///< And without a unit.
  bool are_bare = true;      ///< Digits alone, as years are written.
  bool are_distinct = true;  ///< No row repeats another's.
  bool is_serial = true;     ///< They count the rows, from 0 or 1.
  std::int64_t least = 0;    ///< Of the whole ones, without their signs.
  std::int64_t greatest = 0;
};

/// "order_id", "No.", "zip", but not "No. of shows".
bool names_an_id(std::string_view header);
/// "amount", "points", "number of students".
bool names_a_measure(std::string_view header);
/// "number of students": never below zero.
bool names_a_count(std::string_view header);
/// An id, a rank, a year or a week: numbers that no total would add up.
bool names_a_numbering(std::string_view header);

Role role_of_numbers(std::string_view header, const NumberTraits& traits);

/// All but `name`, which depends on the table having an identity.
std::set<Operation> default_lifts(Kind kind, Role role);

}  // namespace adduce
