#pragma once

#include <array>
#include <cstdint>
#include <span>

namespace tickproof {

/// FIPS 180-4. Ours rather than libsodium's, because `sim/` must also compile to WebAssembly.
std::array<std::uint8_t, 32> sha256(std::span<const std::uint8_t> message);

}  // namespace tickproof
