#include "support/random.hpp"

#include <cstdio>
#include <cstdlib>

#include "base/rational.hpp"

namespace adduce::testing {
namespace {

Rational setting(const char* name) {
  const char* given = std::getenv(name);
  return Rational::parse(given ? given : "").value_or(1);
}

}  // namespace

Random::Random() : state_(setting("ADDUCE_SEED").to_integer().value()) {
  std::printf("ADDUCE_SEED=%s\n", std::to_string(state_).c_str());
}

// SplitMix64: unlike the standard distributions, it is the same in every library.
std::uint64_t Random::next() {
  std::uint64_t mixed = state_ += 0x9E3779B97F4A7C15;
  mixed = (mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9;
  mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EB;
  return mixed ^ (mixed >> 31);
}

int Random::between(int low, int high) { return low + static_cast<int>(next() % (high - low + 1)); }

std::string Random::pick(const std::vector<std::string>& options) {
  return options[next() % options.size()];
}

int cases(int usual) {
  return static_cast<int>((setting("ADDUCE_EFFORT") * usual).floor().to_integer().value());
}

}  // namespace adduce::testing
