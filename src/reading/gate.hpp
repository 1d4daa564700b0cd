// The gate: does a goal that someone else proposes fit the question?
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cert/certificate.hpp"
#include "table/table.hpp"

namespace adduce {

/// What speaks against `goal`, which is type-checked, as a reading of `question`. It passes if
/// nothing does.
std::vector<std::string> objections(std::string_view question, const Expr& goal, const Table& table,
                                    Verb verb);

}  // namespace adduce
