#include "reading/glossary.hpp"

#include "base/text.hpp"
#include "lang/syntax.hpp"

namespace adduce {

Definitions definitions_of(const Table& table) {
  const Glossary& glossary = table.profile().glossary;
  const auto accepted = [](const std::string& term, auto result) {
    if (result) return *result;
    refuse(Cause::bad_profile,
           fmt::format("the glossary's {} is wrong: {}", in_quotes(term), result.error().message),
           result.error().remedy);
  };
  Definitions definitions;
  for (const auto& [phrase, name] : glossary.synonyms) definitions[fold(phrase)] = column(name);
  for (const auto& [name, text] : glossary.measures)
    definitions[fold(name)] = accepted(name, parse(text));
  for (const auto& [term, expr] : definitions)
    accepted(term, check_over_row(expr, table.schema(), definitions));
  return definitions;
}

std::string question_key(std::string_view question) {
  std::string key = fold(question);
  key.erase(key.find_last_not_of("?.! ") + 1);
  return key;
}

}  // namespace adduce
