// Which lifts a query needs. A value is traced back to the source columns that it comes from, so
// that giving an id a new name does not make it summable.
#include <map>

#include "kernel/catalog.hpp"

namespace adduce {
namespace {

using Sources = std::set<std::string>;

/// What is known of the rows at some point of a pipeline.
struct Flow {
  std::map<std::string, Sources>
      made;  ///< Columns that stages have made; the rest are the source's.
  bool summarised = false;
  bool picked = false;  ///< A ranking has picked out rows of the source.
};

/// The sources of a value, or the flow of a table.
struct Trace {
  Sources sources;
  Flow flow;
};

struct Surroundings {
  Flow rows;
  std::map<std::string, Trace> variables;
};

std::optional<Operation> operation_of(Op op) {
  if (op == Op::sum || op == Op::row_sum || op == Op::share || op == Op::running_sum)
    return Operation::sum;
  if (is_ranking(op) && op != Op::sort_up && op != Op::sort_down) return Operation::rank;
  if (op == Op::min || op == Op::max) return Operation::rank;
  if (op == Op::mean || op == Op::row_mean || op >= Op::median) return Operation::mean;
  return std::nullopt;
}

class Tracer {
 public:
  Catalog needed;

  Trace trace(const Node& node, const Surroundings& around) {
    if (is_stage(node.op)) return stage(node, around);
    if (node.op == Op::members) return {.flow = around.rows};
    if (node.op == Op::variable) return around.variables.at(node.name);
    if (node.op == Op::column) {
      const auto made = around.rows.made.find(node.name);
      return {made == around.rows.made.end() ? Sources{node.name} : made->second};
    }
    if (node.op == Op::let) {
      Surroundings inner = around;
      inner.variables[node.name] = trace(*node.operands[0], around);
      return trace(*node.operands[1], inner);
    }
    Sources sources;
    std::size_t operands_with_sources = 0;
    for (const Expr& operand : node.operands) {
      Sources own = trace(*operand, around).sources;
      operands_with_sources += own.empty() ? 0 : 1;
      sources.merge(own);
    }
    need(operation_of(node.op), sources);
    // A condition carries no amount, and the gap between two years is an amount in its own right.
    const bool is_condition = node.op >= Op::either && node.op <= Op::is_missing;
    const bool is_gap =
        node.op == Op::change || (node.op == Op::subtract && operands_with_sources == 2);
    return {is_condition || is_gap ? Sources{} : sources};
  }

 private:
  Trace stage(const Node& node, const Surroundings& around) {
    const Flow before = trace(*node.input(), around).flow;
    Flow after = before;
    Sources all;
    for (std::size_t i = 0; i < node.arguments().size(); ++i) {
      const Sources sources = trace(*node.arguments()[i], {before, around.variables}).sources;
      if (i < node.labels.size()) after.made[node.labels[i]] = sources;
      all.insert(sources.begin(), sources.end());
    }
    need(operation_of(node.op), all);
    if (before.picked && (node.op == Op::get || node.op == Op::distinct))
      need(Operation::name, all);

    if (node.op == Op::unpivot) {
      after.made[std::string(unpivot_name)] = {};
      after.made[std::string(unpivot_value)] = all;
    }
    after.summarised |= node.op == Op::group || node.op == Op::unpivot;
    after.picked = !after.summarised && (before.picked || operation_of(node.op) == Operation::rank);
    return {node.op == Op::count ? Sources{} : all, after};
  }

  void need(std::optional<Operation> operation, const Sources& sources) {
    if (!operation) return;
    for (const std::string& column : sources) needed.insert({column, *operation});
  }
};

}  // namespace

Catalog lifts_needed(const Expr& query) {
  Tracer tracer;
  tracer.trace(*query, {});
  return std::move(tracer.needed);
}

}  // namespace adduce
