// Differential testing: the C++ and the Lean model get the same cases and must say the same.
// A part of Adduce joins with a `Suite` here and a responder in tests/lean/model/Main.lean.
#pragma once

#include <sys/types.h>

#include <cstdio>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "support/random.hpp"

namespace adduce::testing {

/// The program that ADDUCE_MODEL names, kept running.
class Model {
 public:
  Model();
  Model(const Model&) = delete;
  Model& operator=(const Model&) = delete;
  ~Model();

  std::string ask(const std::string& request);

 private:
  pid_t child_ = 0;
  std::FILE* requests_ = nullptr;
  std::FILE* replies_ = nullptr;
};

/// Named texts, such as a table and a goal, so that any case can be kept in a file.
using Case = std::map<std::string, std::string>;

struct Outcomes {
  std::string ours;
  std::string models;
  bool differ() const { return ours != models; }
};

struct Suite {
  std::string name;
  std::function<Case(Random&)> generate;
  /// Nothing for a case that is ill-formed or does not apply.
  std::function<std::optional<Outcomes>(const Case&, Model&)> run;
  /// Cases that are a step simpler. They need not be well-formed.
  std::function<std::vector<Case>(const Case&)> simpler;
};

/// How often each outcome was agreed on.
using Tally = std::map<std::string, int>;

/// Runs the suite's kept cases and then `count` random ones. The first disagreement fails the test,
/// and is shrunk and kept in tests/lean/differential/cases.
Tally compare(const Suite& suite, int count);

/// The simplest case that can be reached from `failing` and on which the two still differ.
Case shrunk(const Suite& suite, Case failing, Model& model);

}  // namespace adduce::testing
