// A source as it lies on disk: its digest, and its content as UTF-8.
#pragma once

#include <memory>
#include <string>

#include "base/digest.hpp"
#include "base/refusal.hpp"

namespace adduce {

struct SourceFile {
  std::string path;      ///< As the user gave it; for messages.
  Digest digest;         ///< Of the bytes, before any decoding.
  std::string encoding;  ///< "utf-8", "utf-16le", "utf-16be" or "windows-1252".
  std::string text;      ///< Without a byte order mark.
};

/// Refuses an empty or binary file.
Result<std::shared_ptr<const SourceFile>> decode_source(std::string path, std::string bytes);
Result<std::shared_ptr<const SourceFile>> read_source(const std::string& path);

}  // namespace adduce
