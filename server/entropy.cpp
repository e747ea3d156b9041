#include "server/entropy.hpp"

#include <sodium.h>

#include <stdexcept>
#include <vector>

#include "sim/core/hex.hpp"

namespace tickproof {

SystemEntropy::SystemEntropy() {
  if (sodium_init() < 0) throw std::runtime_error("the system has no source of randomness");
}

Seed SystemEntropy::seed() {
  Seed seed;
  randombytes_buf(seed.bytes.data(), seed.bytes.size());
  return seed;
}

std::string hash_token(std::string_view token) {
  const std::vector<std::uint8_t> bytes(token.begin(), token.end());
  std::array<std::uint8_t, crypto_hash_sha256_BYTES> hash{};
  crypto_hash_sha256(hash.data(), bytes.data(), bytes.size());
  return to_hex(hash);
}

}  // namespace tickproof
