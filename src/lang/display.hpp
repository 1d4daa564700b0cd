// Values as they are shown: to a person, and in JSON.
#pragma once

#include <string>

#include "base/json.hpp"
#include "lang/value.hpp"

namespace adduce {

/// On one line. A number is plain decimal, and an irrational one has only its certain digits.
std::string display(const Value& value);

/// A list of one item stands for that item.
const Value& unwrapped(const Value& value);
const Value& unwrapped(Value&&) = delete;
bool is_tie(const Value& value);

/// The `answer` of the JSON interface: a string, a boolean, an array, a record or a table.
Json answer_json(const Value& wrapped);
/// The `type` that goes with it.
std::string_view answer_type(const Value& value);

}  // namespace adduce
