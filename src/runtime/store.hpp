// The private folder in which certificates are kept, each under its id.
#pragma once

#include <string>

#include "base/json.hpp"

namespace adduce {

/// False when ADDUCE_STORE is "off".
bool store_is_on();

/// Returns the path at which it now lies.
Result<std::string> put_in_store(const Json& certificate);

/// Reads the certificate at a path, or else the stored one whose id starts this way.
Json load_certificate(const std::string& path_or_id);

}  // namespace adduce
