#include "lean/differential/harness.hpp"

#include <fcntl.h>
#include <gtest/gtest.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <filesystem>
#include <stdexcept>

#include "base/digest.hpp"
#include "base/file.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"

namespace adduce::testing {
namespace {

const std::filesystem::path kept_cases = "tests/lean/differential/cases";

std::string written(const Case& example) {
  std::string text;
  for (const auto& [part, content] : example) text += fmt::format("--- {}\n{}\n", part, content);
  return text;
}

/// Lines before the first part are comments.
Case read_case(const std::filesystem::path& path) {
  const std::string text = must(read_file(path, limits::file_bytes));
  std::map<std::string, std::vector<std::string>> lines;
  std::string part;
  for (const std::string_view line : split(trim(text), '\n')) {
    if (line.starts_with("--- ")) {
      lines[part = line.substr(4)] = {};
    } else if (!part.empty()) {
      lines[part].emplace_back(line);
    }
  }
  Case example;
  for (const auto& [name, content] : lines) example[name] = join(content, "\n");
  return example;
}

void replay_kept_cases(const Suite& suite, Model& model) {
  for (const auto& file : std::filesystem::directory_iterator(kept_cases)) {
    if (file.path().extension() != "." + suite.name) continue;
    const auto outcomes = suite.run(read_case(file), model);
    ASSERT_TRUE(outcomes) << file << " no longer applies";
    EXPECT_EQ(outcomes->ours, outcomes->models) << file;
  }
}

void keep(const Suite& suite, const Case& failing, Model& model) {
  const std::string text = written(failing);
  const auto path = kept_cases / fmt::format("{}.{}", sha256(text).substr(0, 8), suite.name);
  must(write_file(path, text));
  const Outcomes outcomes = *suite.run(failing, model);
  ADD_FAILURE() << text << "C++:  " << outcomes.ours << "\nLean: " << outcomes.models
                << "\nKept as " << path;
}

}  // namespace

Model::Model() {
  char* program = std::getenv("ADDUCE_MODEL");
  std::array<int, 2> requests{};
  std::array<int, 2> replies{};
  if (!program || ::pipe2(requests.data(), O_CLOEXEC) != 0 ||
      ::pipe2(replies.data(), O_CLOEXEC) != 0) {
    throw std::runtime_error("ADDUCE_MODEL must name the Lean model, as ./dev test lean has it");
  }
  posix_spawn_file_actions_t actions{};
  ::posix_spawn_file_actions_init(&actions);
  ::posix_spawn_file_actions_adddup2(&actions, requests[0], STDIN_FILENO);
  ::posix_spawn_file_actions_adddup2(&actions, replies[1], STDOUT_FILENO);
  const std::array<char*, 2> arguments{program, nullptr};
  const int error = ::posix_spawn(&child_, program, &actions, nullptr, arguments.data(), environ);
  ::posix_spawn_file_actions_destroy(&actions);
  ::close(requests[0]);
  ::close(replies[1]);
  if (error != 0) throw std::runtime_error(fmt::format("cannot run {}", program));
  requests_ = ::fdopen(requests[1], "w");
  replies_ = ::fdopen(replies[0], "r");
}

Model::~Model() {
  static_cast<void>(std::fclose(requests_));
  static_cast<void>(std::fclose(replies_));
  ::waitpid(child_, nullptr, 0);
}

std::string Model::ask(const std::string& request) {
  if (std::fprintf(requests_, "%s\n", request.c_str()) < 0 || std::fflush(requests_) != 0)
    throw std::runtime_error("the model has stopped");
  std::string reply;
  for (int c = std::fgetc(replies_); c != '\n'; c = std::fgetc(replies_)) {
    if (c == EOF) throw std::runtime_error("the model stopped on " + request);
    reply += static_cast<char>(c);
  }
  return reply;
}

Case shrunk(const Suite& suite, Case failing, Model& model) {
  while (true) {
    const std::vector<Case> candidates = suite.simpler(failing);
    const auto still_failing = std::ranges::find_if(candidates, [&](const Case& candidate) {
      const auto outcomes = suite.run(candidate, model);
      return outcomes && outcomes->differ();
    });
    if (still_failing == candidates.end()) return failing;
    failing = *still_failing;
  }
}

Tally compare(const Suite& suite, int count) {
  Model model;
  replay_kept_cases(suite, model);
  Random random;
  Tally tally;
  for (int done = 0; done < count;) {
    const Case example = suite.generate(random);
    const auto outcomes = suite.run(example, model);
    if (!outcomes) continue;
    ++done;
    if (outcomes->differ()) {
      std::printf("case %d differs\n", done);
      keep(suite, shrunk(suite, example, model), model);
      break;
    }
    ++tally[outcomes->ours];
  }
  for (const auto& [outcome, times] : tally) std::printf("%9d %s\n", times, outcome.c_str());
  return tally;
}

}  // namespace adduce::testing
