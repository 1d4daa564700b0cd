#include "reading/tag.hpp"

#include <algorithm>
#include <array>

#include "base/refusal.hpp"

namespace adduce::reading {

Tag tag_named(std::string_view name) {
  // clang-format off
  static constexpr auto names = std::to_array<std::string_view>({
      "what", "who", "when", "where", "how_many", "how_much", "aggregate", "number_of", "tally",
      "distinct", "between", "from", "to", "conjunction", "than", "adjacent", "single", "by",
      "each", "per", "sort", "direction", "difference", "change", "from_previous", "percentage",
      "fraction", "ratio", "correlation", "arithmetic", "how", "compare", "vertical", "or_more", "disjunction",
      "negation", "exclusion", "none", "absent", "search", "same", "relation", "onwards",
      "neighbour", "end", "commonest", "rounding", "decimals"});
  // clang-format on
  static_assert(names.size() == std::to_underlying(Tag::number));
  const auto* found = std::ranges::find(names, name);
  if (found == names.end())
    refuse(Cause::internal, fmt::format("the grammar has no class `{}`", name));
  return static_cast<Tag>(found - names.begin());
}

}  // namespace adduce::reading
