// Seeded randomness for property tests. ADDUCE_SEED picks other cases, ADDUCE_EFFORT how many.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace adduce::testing {

class Random {
 public:
  /// Prints the seed.
  Random();

  std::uint64_t next();
  /// Both ends are included.
  int between(int low, int high);
  bool one_in(int n) { return between(1, n) == 1; }
  std::string pick(const std::vector<std::string>& options);

 private:
  std::uint64_t state_;
};

/// How many cases to try.
int cases(int usual);

}  // namespace adduce::testing
