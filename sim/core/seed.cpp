#include "sim/core/seed.hpp"

#include <vector>

#include "sim/core/hex.hpp"
#include "sim/core/sha256.hpp"

namespace tickproof {

std::optional<Seed> Seed::from_hex(std::string_view digits) {
  Seed seed;
  return tickproof::from_hex(digits, seed.bytes) ? std::optional(seed) : std::nullopt;
}

Seed Seed::from_text(std::string_view text) {
  if (const auto seed = from_hex(text)) return *seed;
  return {sha256(std::vector<std::uint8_t>(text.begin(), text.end()))};
}

std::string Seed::hex() const { return to_hex(bytes); }

std::string Seed::commitment() const { return to_hex(sha256(bytes)); }

}  // namespace tickproof
