// The ways of cutting a question into phrases so that every other word may be left out.
#pragma once

#include <optional>
#include <queue>
#include <span>
#include <vector>

#include "reading/chart.hpp"

namespace adduce::reading {

using Phrases = std::span<const Phrase* const>;

struct Path {
  std::vector<const Phrase*> phrases;
  int cost = 0;
};

class Paths {
 public:
  explicit Paths(const Chart& chart);
  /// The cheapest that has not been given yet.
  std::optional<Path> next();

 private:
  struct Partial {
    Path path;
    std::size_t at = 0;
    int outlook = 0;  ///< The cost of its cheapest completion.
    bool operator<(const Partial& other) const {
      return std::tie(other.outlook, at) < std::tie(outlook, other.at);
    }
  };
  struct Step {
    const Phrase* phrase;  ///< Null to leave one word out.
    std::size_t end;
    int cost;
  };
  std::vector<std::vector<Step>> steps_;
  std::vector<std::optional<int>> to_end_;
  std::priority_queue<Partial> open_;
};

/// Whether each word that `path` leaves out only repeats what `goal` says.
bool accounts_for_all(const Chart& chart, const Path& path, const Expr& goal);

}  // namespace adduce::reading
