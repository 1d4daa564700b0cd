#include "replay/lean/library.hpp"

#include "base/file.hpp"

namespace adduce::lean {

Files library_files() {
  return {
#include "replay/lean/library.inc"
  };
}

Files checker_files() {
  return {
#include "replay/lean/checker.inc"
  };
}

void write_files(const Files& files, const std::filesystem::path& folder) {
  for (const auto& [name, content] : files) {
    std::error_code ignored;  // Writing the file reports it better.
    std::filesystem::create_directories((folder / name).parent_path(), ignored);
    must(write_file(folder / name, content));
  }
}

}  // namespace adduce::lean
