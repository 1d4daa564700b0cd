#include "lang/signature.hpp"

#include <algorithm>

namespace adduce {
namespace {

using Types = std::span<const Type>;

std::optional<Type> when(bool applies, Type type) {
  return applies ? std::optional(std::move(type)) : std::nullopt;
}

bool all_of_kind(Types types, Kind kind) {
  return std::ranges::all_of(types, [kind](const Type& type) { return type.kind == kind; });
}

bool is_amount(const Type& type) {
  return type.kind == Kind::number || type.kind == Kind::duration;
}

/// The one type of several values, keeping a unit unless two differ.
std::optional<Type> common_type(Types types) {
  Type common = types.front();
  bool units_differ = false;
  for (const Type& type : types) {
    if (!alike(type, common)) return std::nullopt;
    units_differ |= !type.unit.empty() && !common.unit.empty() && type.unit != common.unit;
    if (common.unit.empty()) common.unit = type.unit;
  }
  if (units_differ) common.unit.clear();
  return common;
}

std::optional<Type> sum_type(Op op, const Type& a, const Type& b) {
  if (a.kind == b.kind && is_amount(a)) return common_type(std::vector{a, b});
  if (a.kind == Kind::date && b.kind == Kind::number) return a;
  if (a.kind == Kind::timestamp && b.kind == Kind::duration) return a;
  if (op == Op::add || a.kind != b.kind || !is_quantity(a.kind)) return std::nullopt;
  return a.kind == Kind::date ? Type{.unit = "days"} : Type{.kind = Kind::duration};
}

std::optional<Type> product_type(Op op, const Type& a, const Type& b) {
  if (!is_amount(a) || !is_amount(b)) return std::nullopt;
  // A product's unit is not guessed: 100 times a ratio, or a price over 1000, is a new unit.
  if (b.kind == Kind::number) return Type{.kind = a.kind};
  if (op == Op::multiply) return when(a.kind == Kind::number, b);
  return when(a.kind == Kind::duration, {});
}

std::optional<Type> calendar_type(Op op, const Type& from) {
  if (op == Op::hour) return when(from.kind == Kind::time || from.kind == Kind::timestamp, {});
  const bool dated =
      from.kind == Kind::date || from.kind == Kind::timestamp || is_textual(from.kind);
  if (op == Op::date) return when(dated, {.kind = Kind::date});
  const bool named = op == Op::weekday || op == Op::year_month || op == Op::year_quarter;
  return when(dated, {.kind = named ? Kind::text : Kind::number});
}

std::optional<Type> aggregate_type(Op op, Types arguments) {
  if (op == Op::count) return Type{};
  const Type& first = arguments.front();
  switch (op) {
    case Op::get:
    case Op::distinct:
    case Op::mode:
      return list_of(first);
    case Op::min:
    case Op::max:
      return when(is_quantity(first.kind), first);
    case Op::sum:
    case Op::mean:
    case Op::median:
      return when(is_amount(first), first);
    case Op::stdev:
    case Op::population_stdev:
      return when(first.kind == Kind::number, first);
    default:
      return when(all_of_kind(arguments, Kind::number), {});
  }
}

}  // namespace

bool alike(const Type& a, const Type& b) {
  return is_scalar(a.kind) && (a.kind == b.kind || (is_textual(a.kind) && is_textual(b.kind)));
}

std::optional<Type> result_type(Op op, Types arguments) {
  const Type boolean{.kind = Kind::boolean};
  if (!std::ranges::all_of(arguments, is_scalar, &Type::kind)) return std::nullopt;
  if (is_aggregate(op)) return aggregate_type(op, arguments);
  if (op == Op::position) return Type{};
  const Type& first = arguments.front();
  auto common = common_type(arguments);
  if (is_text_search(op)) return when(common && is_textual(first.kind), boolean);
  if (op >= Op::date && op <= Op::year_month) return calendar_type(op, first);
  switch (op) {
    case Op::either:
    case Op::both:
    case Op::negation:
      return when(all_of_kind(arguments, Kind::boolean), boolean);
    case Op::equal:
    case Op::unequal:
    case Op::in:
    case Op::is_missing:
      return when(common.has_value(), boolean);
    case Op::add:
    case Op::subtract:
      return sum_type(op, first, arguments[1]);
    case Op::change:
      return sum_type(Op::subtract, first, first);
    case Op::multiply:
    case Op::divide:
      return product_type(op, first, arguments[1]);
    case Op::minus:
    case Op::abs:
    case Op::running_sum:
      return when(is_amount(first), first);
    case Op::round:
    case Op::floor:
    case Op::ceiling:
      return when(all_of_kind(arguments, Kind::number), first);
    case Op::sqrt:
      return when(first.kind == Kind::number, {});
    case Op::least:
    case Op::greatest:
      return is_quantity(first.kind) ? common : std::nullopt;
    case Op::row_sum:
    case Op::row_mean:
      return is_amount(first) ? common : std::nullopt;
    case Op::coalesce:
    case Op::lag:
      return common;
    case Op::number:
      return when(is_textual(first.kind) && all_of_kind(arguments.subspan(1), Kind::number), {});
    case Op::seconds:
      return when(first.kind == Kind::duration, {.unit = "seconds"});
    case Op::share:
      return when(is_amount(first), {.unit = "%"});
    case Op::choose:
      return first.kind == Kind::boolean ? common_type(arguments.subspan(1)) : std::nullopt;
    default:
      return when(common && first.kind != Kind::boolean, boolean);  // An order comparison.
  }
}

}  // namespace adduce
