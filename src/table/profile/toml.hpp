// A profile as a TOML file that a person can read, edit and commit. docs/profiles.md has the
// format.
#pragma once

#include <string>
#include <string_view>

#include "base/refusal.hpp"
#include "table/profile/profile.hpp"

namespace adduce {

inline constexpr int profile_format = 1;

std::string to_toml(const Profile& profile);

/// Refuses an unknown key or a bad value, naming its line. `path` is for messages.
Result<Profile> parse_profile(std::string_view toml, const std::string& path);

}  // namespace adduce
