#include "lang/check.hpp"

#include <algorithm>

#include "base/calendar.hpp"
#include "base/text.hpp"
#include "lang/signature.hpp"
#include "lang/syntax.hpp"

namespace adduce {
namespace {

struct Context {
  const Schema* row = nullptr;      ///< What a column name refers to.
  const Schema* members = nullptr;  ///< What a pipeline with no start runs over.
  std::map<std::string, Type> variables;
  std::set<std::string> of_this_row;  ///< The variables whose value depends on the current row.
};

bool uses_variable(const Expr& expr, const std::set<std::string>& names) {
  if (expr->op == Op::variable) return names.contains(expr->name);
  return std::ranges::any_of(expr->operands,
                             [&](const Expr& part) { return uses_variable(part, names); });
}

/// The arguments of a stage read the rows of that stage instead.
bool reads_current_row(const Expr& expr) {
  if (is_stage(expr->op)) return reads_current_row(expr->input());
  return expr->op == Op::column || is_window(expr->op) ||
         std::ranges::any_of(expr->operands, reads_current_row);
}

[[noreturn]] void refuse_at(const Node& node, std::string message, std::string remedy = {},
                            Cause cause = Cause::type_error) {
  refuse({cause, std::move(message), std::move(remedy), node.place});
}

std::string described(const Checked& checked) {
  const Kind kind = checked.type.kind;
  const std::string what = fmt::format("{}{}", kind == Kind::text ? "" : "a ", name(kind));
  return checked.expr->size > 1 ? what : fmt::format("{} ({})", print(checked.expr), what);
}

bool has_window(const Expr& expr) {
  return is_window(expr->op) || std::ranges::any_of(expr->operands, has_window);
}

/// A literal as a value of `kind`, where that is plainly what its writer meant.
std::optional<Value> converted(const Value& value, Kind kind) {
  const auto of = [kind](const auto& amount) -> std::optional<Value> {
    return amount ? std::optional(Value::of_quantity(kind, *amount)) : std::nullopt;
  };
  if (value.quantity() && value.kind() == Kind::number && kind == Kind::code) {
    const Rational& amount = value.quantity()->amount;
    return amount.is_integer() ? std::optional(Value::of_text(amount.fraction())) : std::nullopt;
  }
  if (!value.text()) return std::nullopt;
  const std::string& text = value.text()->spelling;
  switch (kind) {
    case Kind::number:
      return text.contains('/') ? std::nullopt : of(Rational::parse(text));
    case Kind::date:
      return of(parse_iso_date(text));
    case Kind::timestamp:
      return of(parse_iso_timestamp(text));
    case Kind::time:
      return of(parse_time(text));
    case Kind::duration:
      return of(parse_duration(text));
    default:
      return std::nullopt;
  }
}

class Checker {
 public:
  Checker(const Schema& source, const Definitions& definitions)
      : source_(source), definitions_(definitions) {}

  Checked check(const Expr& expr, const Context& context) {
    const Node& node = *expr;
    if (is_stage(node.op)) return stage(expr, context);
    switch (node.op) {
      case Op::literal:
        return {expr, {.kind = node.value.kind()}};
      case Op::column:
        return column_of(node, context);
      case Op::variable:
        return variable(expr, context);
      case Op::rows:
        return {expr, {.kind = Kind::table, .fields = source_}};
      case Op::members:
        return {expr, {.kind = Kind::table, .fields = *context.members}};
      case Op::let:
        return let(expr, context);
      case Op::record:
        return record(expr, context);
      default:
        return operation(expr, context);
    }
  }

 private:
  Checked column_of(const Node& node, const Context& context) {
    if (!context.row) {
      refuse_at(node, fmt::format("there is no row here for [{}] to be read from", node.name),
                fmt::format("Use it in a stage, as in rows | sum [{}].", node.name));
    }
    const std::string key = fold(node.name);
    std::vector<std::string> names;
    for (const Field& field : *context.row) {
      if (field.name == node.name || fold(field.name) == key) {
        return {make({.op = Op::column, .name = field.name, .place = node.place}), field.type};
      }
      names.push_back(field.name);
    }
    if (definitions_.contains(key)) return definition(key, node, context);

    auto near = near_matches(node.name, names);
    // A wrong suggestion does no harm here, so a short name may be further off than a cell's value.
    for (const std::string& name :
         near.empty() && key.size() > 3 ? names : std::vector<std::string>{}) {
      if (edit_distance(key, fold(name), 2) <= 2 && near.size() < 3) near.push_back(name);
    }
    const bool found = !near.empty();
    if (!found)
      near.assign(names.begin(), names.begin() + std::min<std::ptrdiff_t>(std::ssize(names), 30));
    for (std::string& name : near) name = print(column(name));
    refuse_at(node, fmt::format("there is no column {}", in_quotes(node.name)),
              found ? fmt::format("Did you mean {}?", listed(near, "or"))
                    : fmt::format("The columns here are {}.", listed(near)),
              Cause::unknown_column);
  }

  Checked definition(const std::string& key, const Node& use, const Context& context) {
    if (!expanding_.insert(key).second || expanding_.size() > max_definition_depth) {
      refuse_at(use, fmt::format("{} is defined in terms of itself", in_quotes(key)), {},
                Cause::bad_profile);
    }
    auto checked =
        attempt([&] { return check(placed(definitions_.at(key), use), {.row = context.row}); });
    expanding_.erase(key);
    return must(std::move(checked));
  }

  /// A definition's own places are in another text, so errors in it point at its use.
  static Expr placed(const Expr& expr, const Node& use) {
    Node node = *expr;
    node.place = use.place;
    for (Expr& operand : node.operands) operand = placed(operand, use);
    return make(std::move(node));
  }

  static Checked variable(const Expr& expr, const Context& context) {
    const auto found = context.variables.find(expr->name);
    if (found != context.variables.end()) return {expr, found->second};
    refuse_at(*expr, fmt::format("nothing is called `{}`", expr->name),
              fmt::format("A column is written [{0}], and text \"{0}\".", expr->name));
  }

  Checked let(const Expr& expr, const Context& context) {
    const Checked bound = check(expr->operands[0], context);
    Context inner = context;
    inner.variables[expr->name] = bound.type;
    inner.of_this_row.erase(expr->name);
    if (reads_current_row(bound.expr) || uses_variable(bound.expr, context.of_this_row)) {
      inner.of_this_row.insert(expr->name);
    }
    const Checked body = check(expr->operands[1], inner);
    return {with_operands(expr, {bound.expr, body.expr}), body.type};
  }

  Checked record(const Expr& expr, const Context& context) {
    Type type{.kind = Kind::record};
    std::vector<Expr> operands;
    for (const Expr& operand : expr->operands) {
      const Checked part = check(operand, context);
      if (!is_scalar(item_type(part.type).kind)) {
        refuse_at(*operand,
                  "a part of an answer must be a value or a list, not " + described(part));
      }
      add_field(type.fields, {expr->labels[operands.size()], part.type}, *expr);
      operands.push_back(part.expr);
    }
    return {with_operands(expr, std::move(operands)), type};
  }

  /// Where one value is needed, a list will do: the evaluator insists that its items agree.
  Checked scalar(const Expr& expr, const Context& context) {
    const Checked checked = check(expr, context);
    if (is_scalar(item_type(checked.type).kind)) return {checked.expr, item_type(checked.type)};
    refuse_at(*expr, "a single value is needed here, not " + described(checked),
              "End the pipeline with a stage such as `count`, `sum` or `get`.");
  }

  Checked operation(const Expr& expr, const Context& context) {
    const Op op = expr->op;
    if (is_window(op) && !context.row) {
      refuse_at(*expr, fmt::format("`{}` belongs in a stage such as `derive`", spelling(op)));
    }
    if (is_window(op) && uses_variable(expr, context.of_this_row)) {
      refuse_at(*expr,
                fmt::format("`{}` looks at other rows, but is given a value of this row alone",
                            spelling(op)),
                "Make that value a column with `derive`, not a variable with `let`.");
    }
    std::vector<Checked> parts;
    for (const Expr& operand : expr->operands) parts.push_back(scalar(operand, context));
    if (op >= Op::equal && op <= Op::between) convert_literals(op, parts);
    if ((op == Op::round || op == Op::number) && parts.size() == 2) {
      const Quantity* given = parts[1].expr->value.quantity();
      const int least = op == Op::round ? -100 : 1;
      if (!given || !given->amount.is_integer() || given->amount < least || given->amount > 100) {
        refuse_at(*parts[1].expr, fmt::format("this must be a whole number from {} to 100", least));
      }
    }
    std::vector<Expr> operands;
    operands.reserve(parts.size());
    for (const Checked& part : parts) operands.push_back(part.expr);
    return {with_operands(expr, std::move(operands)), applied(*expr, parts)};
  }

  static void convert_literals(Op op, std::vector<Checked>& parts) {
    const auto typed = std::ranges::find_if(
        parts, [](const Checked& part) { return part.expr->op != Op::literal; });
    if (typed == parts.end()) return;
    const Kind kind = typed->type.kind;
    // As codes, 10 would come before 9.
    if (kind == Kind::code && op != Op::equal && op != Op::unequal && op != Op::in) return;
    for (Checked& part : parts) {
      if (const auto value = converted(part.expr->value, kind)) {
        part = {make({.value = *value, .place = part.expr->place}), {.kind = value->kind()}};
      }
    }
  }

  static Type applied(const Node& node, const std::vector<Checked>& parts) {
    std::vector<Type> types;
    types.reserve(parts.size());
    for (const Checked& part : parts) types.push_back(part.type);
    if (auto type = result_type(node.op, types)) return *type;

    const auto has = [&](Kind kind) { return std::ranges::contains(types, kind, &Type::kind); };
    std::vector<std::string> words;
    words.reserve(parts.size());
    for (const Checked& part : parts) words.push_back(described(part));
    std::string remedy;
    if (has(Kind::timestamp) && has(Kind::date)) {
      remedy = "date(…) gives the day of a timestamp.";
    } else if (has(Kind::date) && has(Kind::number)) {
      remedy = "year(…), month(…) and day(…) give the parts of a date.";
    } else if (has(Kind::text) || has(Kind::code)) {
      remedy =
          "number(…) takes a number out of text, and `adduce profile` shows each column's type.";
    }
    refuse_at(node, fmt::format("`{}` does not apply to {}", spelling(node.op), listed(words)),
              remedy);
  }

  Checked stage(const Expr& expr, const Context& context) {
    const Node& node = *expr;
    if (node.input()->op == Op::members && !context.members) {
      refuse_at(node, "this pipeline has no start", "Begin it with rows |.");
    }
    const Checked input = check(node.input(), context);
    const bool ends_in_list = is_aggregate(input.expr->op) && input.type.kind == Kind::list;
    if (ends_in_list && node.op == Op::count && node.arguments().empty()) {
      return {with_operands(expr, {input.expr}), {}};
    }
    if (input.type.kind != Kind::table) {
      refuse_at(node, fmt::format("`{}` needs rows, but is given {}", spelling(node.op),
                                  described(input)));
    }
    const Schema& fields = input.type.fields;
    if (node.op == Op::correlation && std::ranges::any_of(node.arguments(), has_window)) {
      refuse_at(node, "`correlation` cannot look at neighbouring rows", "Use `derive` first.");
    }
    std::vector<Checked> parts;
    Node checked = node;
    checked.operands = {input.expr};
    for (const Expr& argument : node.arguments()) {
      const bool summary = node.op == Op::group && parts.size() >= node.count;
      const std::size_t i = parts.size();
      parts.push_back(scalar(
          argument, {summary ? nullptr : &fields, summary ? &fields : nullptr, context.variables}));
      checked.operands.push_back(parts.back().expr);
      if (!node.labels.empty() && argument->op == Op::column &&
          parts.back().expr->op == Op::column && node.labels[i] == argument->name &&
          fold(argument->name) == fold(parts.back().expr->name)) {
        checked.labels[i] = parts.back().expr->name;
      }
    }
    if (node.op == Op::count && !parts.empty() && parts.front().type.kind == Kind::boolean) {
      refuse_at(node,
                "`count` counts filled values, and a condition is filled even where it is false",
                "To count the rows that meet it, write where … | count.");
    }
    Type type = is_aggregate(node.op)
                    ? applied(node, parts)
                    : Type{.kind = Kind::table, .fields = columns_after(checked, fields, parts)};
    return {make(std::move(checked)), std::move(type)};
  }

  static Schema columns_after(const Node& node, Schema fields, const std::vector<Checked>& parts) {
    if (node.op == Op::select || node.op == Op::group) fields.clear();
    for (std::size_t i = 0; i < node.labels.size(); ++i)
      add_field(fields, {node.labels[i], parts[i].type}, node);
    if (node.op == Op::unpivot) {
      Type common = parts.front().type;
      for (const Checked& part : parts) {
        if (part.expr->op != Op::column || !alike(part.type, common)) {
          refuse_at(*part.expr, "`unpivot` takes columns of one type");
        }
        if (part.type.unit != common.unit) common.unit.clear();
        std::erase_if(fields, [&](const Field& field) { return field.name == part.expr->name; });
      }
      add_field(fields, {std::string(unpivot_name), {.kind = Kind::text}}, node);
      add_field(fields, {std::string(unpivot_value), common}, node);
    }
    const bool filters = node.op == Op::where || node.op >= Op::next;
    if (filters && parts.front().type.kind != Kind::boolean) {
      refuse_at(node, fmt::format("`{}` needs a condition, not {}", spelling(node.op),
                                  described(parts.front())));
    }
    const bool sorts = node.op == Op::sort_up || node.op == Op::sort_down;
    if (is_ranking(node.op) && !sorts && !is_quantity(parts.front().type.kind)) {
      refuse_at(
          node, fmt::format("`{}` cannot rank by {}", spelling(node.op), described(parts.front())),
          "number(…) takes a number out of text, and `adduce profile` shows each column's type.");
    }
    return fields;
  }

  static void add_field(Schema& fields, Field field, const Node& node) {
    const std::string key = fold(field.name);
    if (std::ranges::any_of(fields, [&](const Field& other) { return fold(other.name) == key; })) {
      refuse_at(node, fmt::format("there is already a column {}", in_quotes(field.name)),
                "Choose another name.");
    }
    fields.push_back(std::move(field));
  }

  static constexpr std::size_t max_definition_depth = 16;
  const Schema& source_;
  const Definitions& definitions_;
  std::set<std::string> expanding_;
};

}  // namespace

Result<Checked> check(const Expr& goal, const Schema& source, const Definitions& definitions) {
  return attempt([&] { return Checker(source, definitions).check(goal, {}); });
}

Result<Checked> check_over_row(const Expr& expr, const Schema& source,
                               const Definitions& definitions) {
  return attempt([&] { return Checker(source, definitions).check(expr, {.row = &source}); });
}

}  // namespace adduce
