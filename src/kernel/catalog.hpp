// The lift catalog: which operations on a source's columns say something about the world.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "lang/expr.hpp"

namespace adduce {

/// Any column may be filtered, grouped, counted and listed. These need the profile's leave.
enum class Operation : std::uint8_t {
  sum,   ///< Totals and shares.
  mean,  ///< Means, medians, spreads and correlations.
  rank,  ///< Extremes, and the top or bottom few.
  name,  ///< Standing for the row that a ranking picks.
};

std::string_view name(Operation operation);
std::optional<Operation> operation_named(std::string_view name);

struct Lift {
  std::string column;
  Operation operation = Operation::sum;
  friend auto operator<=>(const Lift&, const Lift&) = default;
};

using Catalog = std::set<Lift>;

/// The lifts without which the value of `query` is a fact about cells and nothing more.
Catalog lifts_needed(const Expr& query);

}  // namespace adduce
