// Lets code that composes one goal be run again for each way of making its choices.
#pragma once

#include <cstddef>
#include <exception>
#include <string>
#include <utility>
#include <vector>

namespace adduce::reading {

/// These phrases, with the choices made so far, make no goal.
struct Rejected : std::exception {
  Rejected(std::string reason, bool might_be_meant)
      : why(std::move(reason)), is_rival(might_be_meant) {}
  std::string why;  ///< For the asker; may be empty.
  bool is_rival;    ///< It may be what was meant, so no other reading can stand unopposed.
};

[[noreturn]] inline void reject(std::string why = {}) { throw Rejected(std::move(why), false); }
inline void require(bool holds, std::string_view why = {}) {
  if (!holds) reject(std::string(why));
}

/// For words that make sense, but ask for something that the reader cannot be sure of.
inline void doubt_unless(bool holds, std::string_view why) {
  if (!holds) throw Rejected(std::string(why), true);
}

template <class T>
using Priced = std::vector<std::pair<T, int>>;

class Choices {
 public:
  /// One of the options, whose cost is then charged. With none, the run is rejected.
  template <class T>
  T among(const Priced<T>& options) {
    require(!options.empty());
    if (made_ == trail_.size()) trail_.push_back({0, options.size()});
    const auto& [option, price] = options[trail_[made_++].taken];
    cost_ += price;
    return option;
  }
  /// False at no cost, or true at this one.
  bool perhaps(int price) { return among<bool>({{false, 0}, {true, price}}); }
  void charge(int price) { cost_ += price; }
  int cost() const { return cost_; }

  /// Prepares the next run, unless every way has been tried.
  bool advance() {
    made_ = 0;
    cost_ = 0;
    while (!trail_.empty() && ++trail_.back().taken == trail_.back().options) trail_.pop_back();
    return !trail_.empty();
  }

 private:
  struct Choice {
    std::size_t taken;
    std::size_t options;
  };
  std::vector<Choice> trail_;
  std::size_t made_ = 0;
  int cost_ = 0;
};

}  // namespace adduce::reading
