// A page as text for a terminal.
#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "front/cli/page.hpp"

namespace adduce {
namespace {

constexpr std::size_t label_width = 13;
constexpr std::size_t page_width = 100;

std::vector<std::string> wrapped(const std::string& text, std::size_t margin) {
  std::vector<std::string> lines(1);
  bool first = true;
  for (const std::string_view word : split(text, ' ')) {
    if (!first && margin + display_width(lines.back()) + 1 + display_width(word) > page_width) {
      lines.emplace_back("  ");
    } else if (!first) {
      lines.back() += ' ';
    }
    lines.back() += word;
    first = false;
  }
  return lines;
}

}  // namespace

std::string as_text(const Page& page, bool colour) {
  const auto styled = [colour](std::string_view code, const std::string& text) {
    return colour ? fmt::format("\x1b[{}m{}\x1b[0m", code, text) : text;
  };
  static constexpr auto tones = std::to_array<std::string_view>({"1;32", "1;33", "1;31", "1;36"});
  const std::string badge = printable(page.badge);
  std::string out = styled(tones[std::to_underlying(page.tone)], badge) + "  ";
  const std::size_t margin = display_width(badge) + 2;
  out += styled("1", join(wrapped(printable(page.headline), margin),
                          "\n" + std::string(margin - 2, ' '))) +
         "\n";
  if (page.table) {
    const auto lines = as_lines(*page.table);
    out += fmt::format("\n  {}\n", styled("1", lines.front()));
    for (std::size_t i = 1; i < lines.size(); ++i) out += fmt::format("  {}\n", lines[i]);
  }
  if (!page.sections.empty()) out += '\n';
  for (const Section& section : page.sections) {
    std::vector<std::string> lines;
    for (const std::string& line : section.lines) {
      lines.append_range(section.is_code ? std::vector{printable(line)}
                                         : wrapped(printable(line), label_width + 2));
    }
    if (section.table) lines.append_range(as_lines(*section.table));
    for (std::size_t i = 0; i < lines.size(); ++i) {
      out += fmt::format("  {}{}\n",
                         i == 0 ? styled("2", fmt::format("{:<{}}", section.label, label_width))
                                : std::string(label_width, ' '),
                         lines[i]);
    }
  }
  return out;
}

}  // namespace adduce
