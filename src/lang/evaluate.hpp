// The plain evaluator: the meaning of the language, written to be read. Faster engines must agree
// with it, and `verify` trusts nothing else to compute.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "base/refusal.hpp"
#include "lang/expr.hpp"

namespace adduce {

/// The number of a row of the source.
using Origin = std::uint32_t;

struct Row {
  std::vector<Value> cells;
  std::vector<Origin> origins;  ///< The source rows that it is, or that it sums up.
  std::size_t place = 0;        ///< Neighbours with one place are tied: their order is arbitrary.
};

struct Rows {
  std::vector<std::string> columns;
  std::vector<Row> rows;
  bool summarised = false;  ///< The source's rows went into these, so to drop one filters none out.
  bool tie = false;         ///< They are the winners of a ranking.
};

/// What became of a source row.
enum class Fate : std::uint8_t {
  used,
  filtered_out,
  missing,  ///< It lacked a cell that the goal needed.
};

struct Evaluation {
  Value value;
  std::vector<Fate> fates;    ///< By origin.
  std::vector<Origin> cited;  ///< The rows that reached the end of the pipeline, ascending.
};

struct Input {
  Rows rows;
  std::vector<Fate> fates;                  ///< By origin, so far.
  std::function<std::string(Origin)> cite;  ///< "line 7", for messages.
};

/// Evaluates a type-checked expression. Where a tie or an unknown leaves a choice open, it works
/// out every way of making it, and abstains unless all give one value.
Result<Evaluation> evaluate(const Expr& expr, const Input& input = {});

/// The value of an expression with no pipeline or window in it, over one row.
struct RowValue {
  Value value;
  bool met_missing = false;
};
Result<RowValue> evaluate_on_row(const Expr& expr, const Rows& one_row);

}  // namespace adduce
