// A profile's glossary, as the type checker and the reader use it.
#pragma once

#include <string>
#include <string_view>

#include "lang/check.hpp"
#include "table/table.hpp"

namespace adduce {

/// The measures and synonyms. Refuses one that does not parse or does not fit the table.
Definitions definitions_of(const Table& table);

/// The form in which the glossary keeps a question, so that case and a last mark do not matter.
std::string question_key(std::string_view question);

}  // namespace adduce
