// Questions that a source leaves open, such as its date order, and ways of settling them.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "base/refusal.hpp"

namespace adduce {

struct Doubt {
  std::string id;                    ///< "date_order:shipped", "row:14".
  std::vector<std::string> options;  ///< "dmy", "mdy".
  friend bool operator==(const Doubt&, const Doubt&) = default;
};

/// One option for each of some doubts, by id.
using Alternative = std::map<std::string, std::string>;

/// Every way of settling all of `doubts`. Refuses when there are too many to work out.
Result<std::vector<Alternative>> alternatives(const std::vector<Doubt>& doubts);

}  // namespace adduce
