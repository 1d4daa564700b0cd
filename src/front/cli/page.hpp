// A reply laid out for a person, apart from whether it goes to a terminal or a browser.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "front/cli/text_table.hpp"

namespace adduce {

enum class Tone : std::uint8_t { good, caution, bad, neutral };

struct Section {
  std::string label;
  std::vector<std::string> lines;
  std::optional<TextTable> table;
  bool is_code = false;  ///< Its spacing matters.
};

struct Page {
  Tone tone = Tone::neutral;
  std::string badge;  ///< "verified", "abstained".
  std::string headline;
  std::optional<TextTable> table;  ///< An answer that is a table.
  std::vector<Section> sections;
};

Page page_of(const Json& reply);

std::string as_text(const Page& page, bool colour);
std::string as_html(const Page& page);

}  // namespace adduce
