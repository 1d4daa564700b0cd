// A goal in plain English, made from the goal alone, so that a person can see what was proved.
#pragma once

#include <string>

#include "lang/expr.hpp"

namespace adduce {

std::string english(const Expr& expr);

}  // namespace adduce
