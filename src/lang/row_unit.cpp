#include "lang/row_unit.hpp"

#include "base/refusal.hpp"
#include "base/text.hpp"

namespace adduce {
namespace {

[[noreturn]] void refuse_mixed(const RowUnit& a, const RowUnit& b) {
  const auto shown = [](const RowUnit& unit) {
    return unit.name.empty() ? "none given" : in_quotes(unit.name);
  };
  const std::string columns = a.column == b.column
                                  ? in_quotes(a.column)
                                  : in_quotes(a.column) + " and " + in_quotes(b.column);
  refuse(Cause::mixed_units,
         fmt::format("amounts in different units cannot be combined or compared ({} and {} in {})",
                     shown(a), shown(b), columns),
         fmt::format("Filter or group by {}. If the amounts are comparable as they stand, run "
                     "`adduce profile` and remove their `unit_column`.",
                     columns));
}

UnitRef compound(const RowUnit& a, std::string_view sign, const RowUnit& b) {
  return std::make_shared<const RowUnit>(a.column, fmt::format("{}{}{}", a.name, sign, b.name));
}

UnitRef unit_of_quotient(const UnitRef& a, const UnitRef& b) {
  if (!b) return a;
  if (!a) return compound({b->column, "1"}, "/", *b);
  if (a->name == b->name) return nullptr;
  if (a->column == b->column) refuse_mixed(*a, *b);
  return compound(*a, "/", *b);
}

}  // namespace

bool units_agree(const Value& a, const Value& b) {
  return !a.unit() || !b.unit() || a.unit()->name == b.unit()->name;
}

UnitRef require_one_unit(std::span<const Value> values) {
  const Value* first = nullptr;
  for (const Value& value : values) {
    if (!first && value.unit()) first = &value;
    if (first && !units_agree(*first, value)) refuse_mixed(*first->unit(), *value.unit());
  }
  return first ? first->unit() : nullptr;
}

UnitRef unit_of_result(Op op, std::span<const Value> arguments) {
  const UnitRef& a = arguments.front().unit();
  const UnitRef& b = arguments.back().unit();
  if (op == Op::divide) return unit_of_quotient(a, b);
  if (op != Op::multiply) return require_one_unit(arguments);
  if (a && b) return compound(*a, "·", *b);
  return a ? a : b;
}

}  // namespace adduce
