// Stages that put rows in order and cut them off. A tie is kept whole, or is an open choice.
#include <algorithm>
#include <numeric>

#include "base/text.hpp"
#include "lang/display.hpp"
#include "lang/evaluator.hpp"
#include "lang/row_unit.hpp"
#include "lang/scalar.hpp"

namespace adduce {
namespace {

/// Orders unknowns by the best that they might be, ahead of anything known to be as good.
bool goes_before(const Value& a, const Value& b, bool downwards) {
  if (!a.unknown() && !b.unknown()) return downwards ? order(a, b) > 0 : order(a, b) < 0;
  const auto best_a = downwards ? bounds_of(a).high : bounds_of(a).low;
  const auto best_b = downwards ? bounds_of(b).high : bounds_of(b).low;
  // Unknown text has no bounds, and nor has known text.
  const auto key = [&](const Value& value, const std::optional<Rational>& best) {
    return std::tuple(!value.unknown() || best, downwards ? -best.value_or(0) : best.value_or(0),
                      !value.unknown());
  };
  return key(a, best_a) < key(b, best_b);
}

/// Abstains if an unknown among the first `count` sorted keys might belong further down.
void require_settled(const std::vector<Value>& keys, std::size_t count, bool downwards) {
  for (std::size_t i = 0; i < count && i + 1 < keys.size(); ++i) {
    if (keys[i].unknown() &&
        !is_true(compare(downwards ? Op::greater : Op::less, keys[i], keys[i + 1]))) {
      refuse_unknown(*keys[i].unknown());
    }
  }
}

std::vector<bool> at_place(const Rows& table, std::size_t place) {
  std::vector<bool> kept;
  kept.reserve(table.rows.size());
  for (const Row& row : table.rows) kept.push_back(row.place == place);
  return kept;
}

}  // namespace

Rows Evaluator::ranked(const Node& node, Rows table, const Scope& scope, const Needs& needs) {
  const bool downwards = ranks_downwards(node.op);
  std::vector<Value> unsorted = present(*node.operands[1], table, scope);
  require_one_unit(unsorted);
  make_comparable(unsorted);
  std::vector<std::size_t> sequence(unsorted.size());
  std::ranges::iota(sequence, std::size_t{0});
  std::ranges::stable_sort(sequence, [&](std::size_t a, std::size_t b) {
    return goes_before(unsorted[a], unsorted[b], downwards);
  });

  Rows sorted{.columns = table.columns, .summarised = true};
  std::vector<Value> keys;
  for (const std::size_t i : sequence) {
    const bool tied = !keys.empty() && !unsorted[i].unknown() && same(keys.back(), unsorted[i]);
    table.rows[i].place = keys.empty() ? 0 : sorted.rows.back().place + (tied ? 0 : 1);
    sorted.rows.push_back(std::move(table.rows[i]));
    keys.push_back(unsorted[i]);
  }

  // Rows that lose in a ranking were still used: the winners had to beat them.
  if (node.op == Op::sort_up || node.op == Op::sort_down) {
    require_settled(keys, keys.size(), downwards);
  } else if (node.op == Op::top || node.op == Op::bottom) {
    require_settled(keys, node.count, downwards);
    sorted = leading(std::move(sorted), node.count, needs);
  } else {
    sorted = nth_ranked(node, std::move(sorted), keys);
  }
  sorted.summarised = table.summarised;
  return sorted;
}

Rows Evaluator::nth_ranked(const Node& node, Rows table, const std::vector<Value>& keys) {
  const std::size_t wanted = std::max<std::size_t>(node.count, 1) - 1;
  const auto better =
      std::ranges::count_if(table.rows, [&](const Row& row) { return row.place <= wanted; });
  require_settled(keys, static_cast<std::size_t>(better), ranks_downwards(node.op));

  // After a tie for first, "second" may mean the second row or the second value.
  std::size_t place = wanted;
  if (wanted < table.rows.size() && table.rows[wanted].place != wanted) {
    const auto doubt = [&] {
      return Refusal{
          Cause::tie,
          fmt::format("a tie higher up leaves it open which row is in place {}", node.count),
          "Ask for the top few instead.", node.place};
    };
    if (choices_.choose(2, doubt) == 1) place = table.rows[wanted].place;
  }
  const auto kept = at_place(table, place);
  table = keep(std::move(table), kept);
  table.tie = true;
  return table;
}

Rows Evaluator::leading(Rows table, std::size_t count, const Needs& needs) {
  if (count >= table.rows.size()) return table;
  std::vector<bool> kept(table.rows.size());
  const std::size_t contested = table.rows[count].place;
  std::size_t seats = count;
  std::size_t at = 0;
  for (; table.rows[at].place != contested; ++at, --seats) kept[at] = true;

  // The rest of the seats go to rows tied at the cut. Those that later stages cannot tell apart
  // are one class, and only how many are taken from each class is a choice.
  std::map<Value, std::size_t, ValueLess> class_of;
  std::vector<std::vector<std::size_t>> classes;
  const std::size_t first_tied = at;
  for (; seats > 0 && at < table.rows.size() && table.rows[at].place == contested; ++at) {
    List seen;
    for (std::size_t i = 0; i < table.columns.size(); ++i) {
      if (needs && !needs->contains(table.columns[i])) continue;
      const Value& cell = table.rows[at].cells[i];
      if (cell.text()) seen.items.push_back(Value::of_boolean(cell.text()->is_code));
      seen.items.push_back(cell);
      if (cell.unit()) seen.items.push_back(Value::of_code(cell.unit()->name));
    }
    const auto [found, is_new] =
        class_of.try_emplace(Value::of_list(std::move(seen)), classes.size());
    if (is_new) classes.emplace_back();
    classes[found->second].push_back(at);
  }
  const std::size_t tied = at - first_tied;
  const auto doubt = [&, open_seats = seats] {
    return Refusal{
        Cause::tie,
        fmt::format("{} rows tie for place {}, and there is room for only {} ({} and {}{})", tied,
                    first_tied + 1, open_seats, where_is(table.rows[first_tied]),
                    where_is(table.rows[first_tied + 1]), tied > 2 ? " among them" : ""),
        fmt::format("Ask for {} rows, which takes in the whole tie.", first_tied + tied)};
  };
  std::size_t others = tied;
  for (const auto& members : classes) {
    others -= members.size();
    const std::size_t most = std::min(seats, members.size());
    const std::size_t least = seats > others ? seats - others : 0;
    const std::size_t taken = most - choices_.choose(most - least + 1, doubt);
    for (std::size_t i = 0; i < taken; ++i) kept[members[i]] = true;
    seats -= taken;
  }
  return keep(std::move(table), kept);
}

void Evaluator::require_definite_order(const Node& node, const Rows& table) const {
  const auto tied = std::ranges::adjacent_find(table.rows, {}, &Row::place);
  if (tied == table.rows.end()) return;
  refuse({.cause = Cause::tie,
          .message = fmt::format("`{}` depends on the order of the rows, and {} ties with {}",
                                 spelling(node.op), where_is(*tied), where_is(*(tied + 1))),
          .remedy = "Group the rows first, or sort by a column without repeats.",
          .place = node.place});
}

}  // namespace adduce
