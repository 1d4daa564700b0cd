// The evaluator's own state, shared by evaluate.cpp (expressions) and stages.cpp (pipelines).
#pragma once

#include <map>
#include <optional>
#include <set>

#include "lang/evaluate.hpp"

namespace adduce {

/// Runs through every combination of the choices that an evaluation meets, like an odometer.
class Choices {
 public:
  /// One of `count` options. `doubt` is the abstention to make should the choice matter.
  std::size_t choose(std::size_t count, const std::function<Refusal()>& doubt);
  /// Moves on to the next combination, if there is one.
  bool advance();
  /// The doubt about the choice that the last `advance` changed.
  const Refusal& last_changed() const { return last_changed_; }

 private:
  struct Choice {
    std::size_t taken = 0;
    std::size_t count = 0;
    std::optional<Refusal> doubt;
  };
  std::vector<Choice> made_;
  std::size_t next_ = 0;
  Refusal last_changed_;
};

class Evaluator {
 public:
  struct Binding;

  /// What the names in an expression refer to.
  struct Scope {
    const Rows* table = nullptr;  ///< With `index`, the current row.
    std::size_t index = 0;
    std::map<const Node*, std::vector<Value>>* windows = nullptr;  ///< Kept for all of `table`.
    const Rows* members = nullptr;
    const Binding* variables = nullptr;
  };

  /// A `let` is evaluated where it is used, so that it means what writing it out would.
  struct Binding {
    const Node& let;
    const Scope& scope;
  };

  Evaluator(const Input& input, Choices& choices, std::size_t& steps_left);

  Value value(const Node& node, const Scope& scope);
  Evaluation finish(Value value) &&;
  bool met_missing() const { return met_missing_; }

 private:
  /// The columns that later stages read; absent when they show every column.
  using Needs = std::optional<std::set<std::string>>;

  /// Bounds recursion, which variables can take deeper than any one expression is.
  class Deeper {
   public:
    explicit Deeper(std::size_t& depth);
    ~Deeper() { --depth_; }

   private:
    std::size_t& depth_;
  };

  // Expressions.
  Value scalar(const Node& node, const Scope& scope);
  Value operation(const Node& node, const Scope& scope);
  Value membership(const Node& node, const Scope& scope);
  Value function(const Node& node, const std::vector<Value>& arguments);
  Value window(const Node& node, const Scope& scope);
  Value compared(Op op, const Value& a, const Value& b);
  bool decided(const Value& condition);
  static const Binding& binding_of(const Node& variable, const Scope& scope);
  void spend(std::size_t steps);

  // Pipelines.
  struct Cells {
    std::vector<Value> values;
    std::vector<bool> met_missing;
  };
  Rows rows(const Node& node, const Scope& scope, const Needs& needs);
  Value summary(const Node& node, const Scope& scope);
  Cells on_each_row(const Node& argument, const Rows& table, const Scope& outer);
  std::vector<Value> present(const Node& argument, Rows& table, const Scope& outer);
  Rows filtered(const Node& node, Rows table, const Scope& scope);
  Rows extended(const Node& node, Rows table, const Scope& scope);
  Rows grouped(const Node& node, Rows table, const Scope& scope);
  Rows ranked(const Node& node, Rows table, const Scope& scope, const Needs& needs);
  Rows nth_ranked(const Node& node, Rows table, const std::vector<Value>& keys);
  Rows leading(Rows table, std::size_t count, const Needs& needs);
  Rows keep(Rows table, const std::vector<bool>& kept);
  void mark(const Row& row, Fate fate);
  void cite(const Rows& table);
  std::string where_is(const Row& row) const;
  void require_definite_order(const Node& node, const Rows& table) const;

  const Input& input_;
  Choices& choices_;
  std::size_t& steps_left_;
  std::vector<Fate> fates_;
  std::vector<Origin> cited_;
  std::size_t depth_ = 0;
  bool met_missing_ = false;  ///< Since the current row was taken up.
  int nesting_ = 0;           ///< Of stages that are evaluating their arguments.
};

}  // namespace adduce
