// What a table means: how its file is laid out, what each column holds, and which lifts it has.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "kernel/catalog.hpp"
#include "lang/value.hpp"

namespace adduce {

/// What one row stands for.
enum class Shape : std::uint8_t {
  record,   ///< An event or an observation; no column names it.
  entity,   ///< A thing, named by the identity column.
  matchup,  ///< A meeting of two things of one sort, named by a pair of columns.
};

/// What a column is for. It sets the default lifts and guides the reader of questions.
enum class Role : std::uint8_t {
  measure,   ///< An amount.
  ordinal,   ///< A rank or a place, where 1 is first.
  year,
  id,        ///< A serial number or a code.
  label,     ///< Names and categories.
  moment,    ///< Dates, times and timestamps.
};

struct ColumnProfile {
  std::size_t position = 0;  ///< In the file, from 0.
  std::string header;        ///< As the file has it; several header rows are joined by a space.
  std::string name;          ///< What goals call it. Repeated headers become "usage #1", "usage #2".
  Kind kind = Kind::text;
  Role role = Role::label;
  std::string unit;
  std::set<Operation> lifts;
};

struct Glossary {
  std::map<std::string, std::string> synonyms;   ///< A phrase, and the column name it stands for.
  std::map<std::string, std::string> measures;   ///< A name, and its expression over a row.
  std::map<std::string, std::string> questions;  ///< A question, and the goal that was picked.
};

struct Profile {
  Shape shape = Shape::record;
  std::vector<std::string> identity;  ///< The column, or columns together, that tell rows apart.
  std::vector<ColumnProfile> columns;
  Glossary glossary;
  std::string approved_by;
};

}  // namespace adduce
