// From the readings of a question to one proof, or to the candidates that the asker must choose
// among. Doubt that cannot change the answer is ignored; doubt that can is shown.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "reading/reader.hpp"
#include "table/query/planner.hpp"

namespace adduce {

struct Candidate {
  Reading reading;
  Alternative alternative;  ///< How it settles a doubt of the table's, if it does.
  std::string assumption;   ///< The same in words.
  Json answer;              ///< Null where it has none.
};

struct Settled {
  Reading reading;
  Proof proof;
};

struct Unsettled {
  Refusal refusal;
  std::vector<Candidate> candidates;
  bool can_pick = false;
  Expr goal;  ///< Where there was just one.
};

std::expected<Settled, Unsettled> settle(const std::vector<Reading>& readings, const Table& table,
                                         Missing missing);

}  // namespace adduce
