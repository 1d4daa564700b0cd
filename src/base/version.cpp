#include "base/version.hpp"

namespace adduce {

std::string_view version() { return ADDUCE_VERSION; }

}  // namespace adduce
