// The types of the language.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "lang/value.hpp"

namespace adduce {

struct Field;
using Schema = std::vector<Field>;

struct Type {
  Kind kind = Kind::number;
  std::string unit;  ///< Of a number, as the source writes it: "km", "%", "$".
  Schema fields;     ///< Of a table or a record. A list has one, for its items.
};

struct Field {
  std::string name;
  Type type;
};

inline Type list_of(Type item) { return {.kind = Kind::list, .fields = {{"", std::move(item)}}}; }
/// The type of a list's items, or of anything else its own.
inline const Type& item_type(const Type& type) {
  return type.kind == Kind::list ? type.fields.front().type : type;
}
const Type& item_type(Type&&) = delete;

}  // namespace adduce
