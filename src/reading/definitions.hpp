// A term that a question defines for itself: "Margin is defined as profit divided by revenue."
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "lang/expr.hpp"
#include "table/table.hpp"

namespace adduce::reading {

struct Definition {
  std::string term;
  Expr value;            ///< Over one row.
  std::string question;  ///< What follows the definition.
};

/// The definition with which `text` opens, if it has one. Refuses one that it cannot read.
std::optional<Definition> opening_definition(std::string_view text, const Table& table);

}  // namespace adduce::reading
