#include "base/digest.hpp"

#include <openssl/evp.h>

#include <array>

#include "base/refusal.hpp"

namespace adduce {

Digest sha256(std::string_view bytes) {
  std::array<unsigned char, 32> hash{};
  if (EVP_Digest(bytes.data(), bytes.size(), hash.data(), nullptr, EVP_sha256(), nullptr) != 1) {
    refuse(Cause::internal, "OpenSSL could not compute a SHA-256 digest");
  }
  Digest hex;
  for (const unsigned char byte : hash) hex += fmt::format("{:02x}", byte);
  return hex;
}

}  // namespace adduce
