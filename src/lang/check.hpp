// The type checker. A goal that passes it cannot go wrong in the evaluator for want of a type.
#pragma once

#include <map>
#include <string>

#include "base/refusal.hpp"
#include "lang/expr.hpp"
#include "lang/type.hpp"

namespace adduce {

/// Named expressions over a row, by folded name: a profile's measures and synonyms.
using Definitions = std::map<std::string, Expr>;

struct Checked {
  /// With columns spelt as the source spells them, definitions written out, and literals given
  /// the type of what they are compared with. Checking it again changes nothing.
  Expr expr;
  Type type;
};

Result<Checked> check(const Expr& goal, const Schema& source, const Definitions& definitions = {});
/// Checks an expression over one row of the source.
Result<Checked> check_over_row(const Expr& expr, const Schema& source,
                               const Definitions& definitions = {});

}  // namespace adduce
