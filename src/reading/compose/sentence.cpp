// Differences, ratios and correlations.
#include "reading/compose/sentence.hpp"

#include <algorithm>

#include "reading/build.hpp"
#include "reading/link/link.hpp"

namespace adduce::reading {
namespace {

/// Drops "what is the", and rejects any other question word.
Phrases past_question_word(Phrases phrases) {
  while (!phrases.empty() && phrases[0]->tag == Tag::what && !phrases[0]->field)
    phrases = phrases.subspan(1);
  return phrases;
}

/// One of the places where `joint` parts the phrases in two.
std::pair<Phrases, Phrases> split_at(const Composer& composer, Phrases phrases,
                                     std::initializer_list<Tag> joints) {
  Priced<std::size_t> places;
  for (std::size_t at = 1; at + 1 < phrases.size(); ++at) {
    if (std::ranges::contains(joints, phrases[at]->tag)) places.emplace_back(at, 0);
  }
  const std::size_t at = composer.choices.among(places);
  return {phrases.first(at), phrases.subspan(at + 1)};
}

/// "Which has the most, and what is the difference compared to the one with the least".
Expr winner_and_margin(const Composer& composer, Phrases first, Phrases other) {
  const Clause clause = gather(composer.chart, first, composer.choices);
  require(clause.rankings.size() == 1 && clause.asked.size() == 1 && clause.asked[0].is_label() &&
          clause.asked[0].field() && find_tag(other, Tag::pick).has_value());
  const auto [a, b] = contrast(composer, {}, first, other);
  return labelled(Op::record, nullptr,
                  {{label_of(clause.asked[0].measure), query_of(composer, clause)},
                   {"difference", make(Op::abs, {make(Op::subtract, {a, b})})}});
}

Expr difference(const Composer& composer, Phrases phrases, std::size_t at) {
  const bool is_second_part =
      at > 2 && phrases[at - 1]->tag == Tag::what && phrases[at - 2]->tag == Tag::conjunction;
  if (is_second_part && at + 2 < phrases.size() && phrases[at + 1]->tag == Tag::than)
    return winner_and_margin(composer, phrases.first(at - 2), phrases.subspan(at + 2));
  require(past_question_word(phrases.first(at)).empty() || phrases[at - 1]->tag == Tag::field);
  const auto rest = without(phrases, at);
  const Phrases all = past_question_word(rest);
  const auto between = find_tag(all, Tag::between);
  require(!between || !find_tag(all.first(*between), Tag::pick));
  const auto [left, right] =
      split_at(composer, between ? all.subspan(*between + 1) : all, {Tag::conjunction, Tag::than});
  const auto [a, b] = contrast(composer, all.first(between.value_or(0)), left, right);
  return make(Op::abs, {make(Op::subtract, {a, b})});
}

Expr ratio(const Composer& composer, Phrases phrases, std::size_t at) {
  require(past_question_word(phrases.first(at)).empty());
  const auto [left, right] = split_at(composer, phrases.subspan(at + 1), {Tag::to});
  const auto [a, b] = contrast(composer, {}, left, right);
  return make(Op::divide, {a, b});
}

/// "Total credit minus total debit". Between bare columns, the grammar has joined them already.
Expr arithmetic(const Composer& composer, Phrases phrases, std::size_t at) {
  const Phrases right = phrases.subspan(at + 1);
  const bool has_aggregate =
      !right.empty() && (right[0]->tag == Tag::aggregate || right[0]->tag == Tag::number_of);
  require(has_aggregate && phrases[at]->op != Op::multiply &&
          composer.chart.word(phrases[at]->begin).text != "per");
  const auto [a, b] = contrast(composer, {}, phrases.first(at), right);
  return make(phrases[at]->op, {a, b});
}

/// "How many more goals did A score than B", "how much taller is A than B".
Expr excess(const Composer& composer, Phrases phrases) {
  const Phrase& comparative = *phrases[1];
  Phrase counting = *phrases[0];
  counting.field = comparative.field;
  const auto [left, right] = split_at(composer, phrases.subspan(2), {Tag::than});
  const std::vector<const Phrase*> shared = {&counting};
  const auto [a, b] = contrast(composer, shared, left, right);
  const auto named = std::ranges::find_if(phrases, [](const Phrase* p) {
    return p->tag == Tag::field && is_quantity(p->field->kind) && p->field->role != Role::id;
  });
  const Field* field = comparative.field        ? comparative.field
                       : named == phrases.end() ? nullptr
                                                : (*named)->field;
  const auto& senses = comparative.pick.adjective->senses;
  const auto up = field                 ? points_up(*comparative.pick.adjective, *field, true)
                  : senses.contains("") ? std::optional(senses.at(""))
                                        : std::nullopt;
  require(up.has_value());
  return *up != comparative.pick.reversed ? make(Op::subtract, {a, b}) : make(Op::subtract, {b, a});
}

Expr correlation(const Composer& composer, Phrases phrases, std::size_t at) {
  std::vector<Expr> operands = {nullptr};
  std::vector<const Phrase*> filters;
  const auto rest = without(phrases, at);
  for (const Phrase* phrase : past_question_word(rest)) {
    if (phrase->tag == Tag::field && is_quantity(phrase->field->kind)) {
      operands.push_back(phrase->field->expr);
    } else if (phrase->tag == Tag::filter) {
      filters.push_back(phrase);
    } else {
      require(phrase->tag == Tag::between || phrase->tag == Tag::conjunction ||
              phrase->tag == Tag::noun);
    }
  }
  require(operands.size() == 3);
  operands[0] = filtered(composer, {}, make(Op::rows), filters, nullptr);
  return make(Op::correlation, std::move(operands));
}

Expr question(const Composer& composer, Phrases phrases) {
  const bool asks_amount = phrases[0]->tag == Tag::how_many || phrases[0]->tag == Tag::how_much;
  if (asks_amount && phrases.size() > 2 && phrases[1]->tag == Tag::comparative)
    return excess(composer, phrases);
  if (const auto at = find_tag(phrases, Tag::difference)) return difference(composer, phrases, *at);
  if (const auto at = find_tag(phrases, Tag::arithmetic)) return arithmetic(composer, phrases, *at);
  if (const auto at = find_tag(phrases, Tag::ratio)) return ratio(composer, phrases, *at);
  if (const auto at = find_tag(phrases, Tag::correlation))
    return correlation(composer, phrases, *at);
  for (const Tag tag : {Tag::percentage, Tag::fraction}) {
    const auto at = find_tag(phrases, tag);
    if (at && !find_tag(phrases, Tag::change)) return share_of(composer, phrases, *at);
  }
  return query_of(composer, gather(composer.chart, phrases, composer.choices));
}

/// Gives `side` what it leaves unsaid and `other` says.
void complete(Clause& side, const Clause& other) {
  const bool has_own_value =
      side.asked.empty() && !side.rankings.empty() && side.rankings[0].pick.by;
  if (side.rankings.size() == 1 && other.rankings.size() == 1) {
    Ranking& ranking = side.rankings[0];
    if (!ranking.pick.by && ranking.pick.op == Op::argmax)
      ranking.pick.by = other.rankings[0].pick.by;
    if (!ranking.subject) ranking.subject = other.rankings[0].subject;
  }
  const bool asks_label =
      !side.asked.empty() && side.asked[0].is_label() && !side.asked[0].measure.counted &&
      side.asked[0].field() != (other.asked.empty() ? nullptr : other.asked[0].field());
  const bool other_asks_value =
      !other.asked.empty() &&
      (!other.asked[0].is_label() || other.asked[0].measure.counted ||
       other.asked[0].field() == nullptr || is_quantity(other.asked[0].field()->kind));
  if (!other_asks_value ||
      (has_own_value && side.rankings[0].pick.by->field == other.asked[0].field()) ||
      (!side.asked.empty() && !asks_label))
    return;
  side.context.append_range(side.asked);
  side.asked = other.asked;
}

/// "The mountain with the highest elevation", in a difference, stands for that elevation.
void ask_for_value(const Composer& composer, Clause& side) {
  const bool asks_label =
      side.asked.size() == 1 && side.asked[0].is_label() && !side.asked[0].measure.counted;
  const bool is_number = asks_label && side.asked[0].field() &&
                         is_quantity(side.asked[0].field()->kind) &&
                         side.asked[0].field()->role != Role::id;
  // "The year with the highest turnout" may stand for the year, unless it was asked for already.
  const bool is_ranked = asks_label && side.rankings.size() == 1 && side.rankings[0].pick.by;
  const bool is_subject = is_ranked && side.rankings[0].subject &&
                          side.rankings[0].subject->phrase == side.asked[0].phrase;
  const bool was_asked = composer.chart.word(0).text == "which";
  if (is_ranked && (!is_number || (is_subject && (was_asked || composer.choices.perhaps(0))))) {
    side.context.append_range(std::exchange(side.asked, {}));
  }
  side.wants_value = side.asked.empty();
  require(side.asked.size() == 1 ? !asks_label || is_number
                                 : side.asked.empty() && side.rankings.size() == 1);
  side.asks = side.asks == Tag::how_much ? Tag::how_much : Tag::what;
}

}  // namespace

std::optional<std::size_t> find_tag(Phrases phrases, Tag tag) {
  const auto found = std::ranges::find(phrases, tag, &Phrase::tag);
  return found == phrases.end() ? std::nullopt
                                : std::optional<std::size_t>(found - phrases.begin());
}

std::vector<const Phrase*> without(Phrases phrases, std::size_t at) {
  std::vector rest(phrases.begin(), phrases.end());
  rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(at));
  return rest;
}

std::pair<Expr, Expr> contrast(const Composer& composer, Phrases shared, Phrases left,
                               Phrases right) {
  const auto gathered = [&](Phrases own) {
    std::vector all(shared.begin(), shared.end());
    all.append_range(own);
    return gather(composer.chart, all, composer.choices);
  };
  Clause a = gathered(left);
  // "How many more goals did A score than B" does not count the rows of B.
  const bool is_elliptic = std::ranges::none_of(
      right, [](const Phrase* p) { return p->tag == Tag::field || p->tag == Tag::noun; });
  Clause b = gathered(right);
  const auto counts_rows = [](const Clause& side) {
    return side.asked.size() == 1 && is_count(side.asked[0].measure);
  };
  if (counts_rows(b) && (is_elliptic || !counts_rows(a))) {
    if (b.asked[0].phrase) b.context.push_back({{.field = b.asked[0].field()}, b.asked[0].phrase});
    b.asked.clear();
  }
  complete(a, b);
  complete(b, a);
  ask_for_value(composer, a);
  ask_for_value(composer, b);
  require(counts_rows(a) == counts_rows(b) ||
          (!a.asked.empty() && a.asked[0].phrase && !b.asked.empty() && b.asked[0].phrase));
  require(a.keys.empty() && b.keys.empty() && !a.sorted && !b.sorted);

  // A filter with no counterpart on the other side holds for both: "A and B in 2024".
  const auto unpaired = [](const Clause& side, const Clause& other) {
    std::vector<const Phrase*> found;
    for (const Phrase* own : side.filters) {
      if (std::ranges::none_of(
              other.filters, [&](const Phrase* p) { return p->filter.field == own->filter.field; }))
        found.push_back(own);
    }
    return found;
  };
  const auto only_a = unpaired(a, b);
  const auto only_b = unpaired(b, a);
  const auto is_contrasted = [&](const Phrase* own) {
    return std::ranges::any_of(b.filters, [&](const Phrase* p) {
      return p->filter.field == own->filter.field && p->filter.condition && own->filter.condition &&
             !identical(p->filter.condition, own->filter.condition);
    });
  };
  const bool by_filter = std::ranges::any_of(a.filters, is_contrasted);
  const auto measure_of = [](const Clause& c) {
    return c.asked.empty() ? std::pair<const Field*, Op>(nullptr, Op::get)
                           : std::pair(c.asked[0].field(), c.asked[0].measure.op);
  };
  const bool by_measure =
      !a.rankings.empty() || !b.rankings.empty() || measure_of(a).first != measure_of(b).first;
  if (by_filter || (by_measure && (only_a.empty() || only_b.empty()))) {
    const bool is_alike = by_filter || a.rankings.size() == b.rankings.size();
    if (is_alike || composer.choices.perhaps(0)) a.filters.append_range(only_b);
    if (is_alike || composer.choices.perhaps(0)) b.filters.append_range(only_a);
  } else {
    // "The north in 2024 and the south" pairs nothing with 2024.
    require(only_a.size() <= 1 && only_b.size() <= 1 && only_a.size() + only_b.size() > 0);
  }
  const Expr first = query_of(composer, a);
  const Expr second = query_of(composer, b);
  require(!identical(first, second));
  return {first, second};
}

Expr goal_of(const Composer& composer, Phrases phrases, Verb verb) {
  if (const auto at = find_tag(phrases, Tag::precision)) {
    return make(Op::round, {goal_of(composer, without(phrases, *at), verb),
                            number(phrases[*at]->amounts[0].value)});
  }
  require(!phrases.empty());
  const Chart& chart = composer.chart;
  const bool takes_yes_or_no = chart.is(0, "auxiliary") && phrases[0]->begin > 0;
  return verb == Verb::check || takes_yes_or_no ? truth_of(composer, phrases)
                                                : question(composer, phrases);
}

}  // namespace adduce::reading
