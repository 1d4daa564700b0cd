#include "table/profile/ledger.hpp"

#include <algorithm>
#include <cstdint>
#include <tuple>

namespace adduce {

Ledger::Ledger(std::size_t columns)
    : now_{std::vector<Sum>(columns)}, section_starts_{now_}, largest_(columns) {}

void Ledger::add(const Figures& figures) {
  if (section_starts_.back().rows == now_.rows) std::ranges::fill(largest_, std::nullopt);
  ++now_.rows;
  for (std::size_t column = 0; column < figures.size(); ++column) {
    const auto& figure = figures[column];
    if (!figure) continue;
    Sum& sum = now_.sums[column];
    sum.amount += figure->amount;
    ++sum.count;
    if (figure->amount.sign() != 0) ++sum.terms;
    if (largest_[column] < figure->amount) largest_[column] = figure->amount;
  }
}

void Ledger::open_section() {
  constexpr std::size_t most_sections = 64;
  if (section_starts_.back().rows == now_.rows) return;
  // The first is kept for the grand total.
  if (section_starts_.size() == most_sections) section_starts_.erase(section_starts_.begin() + 1);
  section_starts_.push_back(now_);
}

void Ledger::close_sections(std::size_t rows) {
  while (section_starts_.back().rows > now_.rows - rows) section_starts_.pop_back();
}

Agreement Ledger::since(const Balance& start, const Figures& figures) const {
  Agreement agreement{.rows = now_.rows - start.rows};
  for (std::size_t column = 0; column < figures.size(); ++column) {
    const auto& figure = figures[column];
    const auto count =
        static_cast<std::int64_t>(now_.sums[column].count - start.sums[column].count);
    if (!figure || count == 0 || figure->amount.sign() == 0) continue;
    const std::size_t terms = now_.sums[column].terms - start.sums[column].terms;
    const Rational sum = now_.sums[column].amount - start.sums[column].amount;
    const Rational gap = (figure->amount - sum).abs();
    ++agreement.columns;
    if (count > 1 && (sum / count).round(figure->places) == figure->amount) ++agreement.averaged;
    if (gap * 20 > sum.abs()) continue;

    ++agreement.near;
    const bool is_rounded = figure->digits >= 4 && gap * 10'000 <= sum.abs() * 5 &&
                            gap * 2 * Rational::power_of_ten(figure->places) <= count;
    if (gap.sign() != 0 && !is_rounded) continue;
    ++(gap.sign() == 0 ? agreement.exact : agreement.rounded);
    agreement.terms = std::max(agreement.terms, terms);
    if (terms > 1) agreement.digits += figure->digits;
  }
  return agreement;
}

Agreement Ledger::with_last_section(const Figures& figures) const {
  return since(section_starts_.back(), figures);
}

Agreement Ledger::with_best_run(const Figures& figures) const {
  const auto merit = [](const Agreement& a) { return std::tuple(a.exact, a.averaged, a.near); };
  Agreement best = with_last_section(figures);
  for (std::size_t i = section_starts_.size() - 1; i-- > 0;) {
    const Agreement candidate = since(section_starts_[i], figures);
    if (merit(candidate) > merit(best)) best = candidate;
  }
  return best;
}

bool Ledger::is_topped_by(const Figures& figures) const {
  std::size_t compared = 0;
  std::size_t topped = 0;
  for (std::size_t column = 0; column < figures.size(); ++column) {
    const auto& figure = figures[column];
    if (!figure || !largest_[column]) continue;
    ++compared;
    if (figure->amount.sign() != 0 && figure->amount >= largest_[column]) ++topped;
  }
  return topped * 2 > compared;
}

}  // namespace adduce
