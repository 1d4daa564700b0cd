// The fast way to evaluate a query. It works on dictionary codes, so that an expression is
// evaluated once for each distinct cell, and does the stages that shrink a table most: leading
// filters, then one group or aggregate. What is left, and anything in doubt, goes to the plain
// evaluator. It must give exactly what `evaluate_plainly` gives.
#pragma once

#include "table/query/view.hpp"

namespace adduce {

Result<Evaluation> evaluate_by_engine(const Expr& query, const View& view);

}  // namespace adduce
