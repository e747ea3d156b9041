#pragma once

#include <array>
#include <cstdint>

#include "sim/core/seed.hpp"

namespace tickproof {

using ChaChaBlock = std::array<std::uint32_t, 16>;

/// The block function of RFC 8439, section 2.3.
ChaChaBlock chacha20_block(const Seed& key, std::uint32_t counter,
                           const std::array<std::uint32_t, 3>& nonce);

/// One numbered ChaCha20 keystream of a seed. docs/replay-format.md defines each draw.
class Random {
 public:
  Random(const Seed& seed, std::uint32_t stream) : seed_(seed), stream_(stream) {}

  std::uint32_t word();
  /// Uniform over 0 to `bound` - 1. The bound is at least 1.
  std::uint32_t below(std::uint32_t bound);
  /// The next eight words, little-endian, as a seed for streams of their own.
  Seed seed();

  /// With the seed, this is the stream's whole logical state.
  [[nodiscard]] std::int64_t words_drawn() const { return static_cast<std::int64_t>(drawn_); }

 private:
  Seed seed_;
  std::uint32_t stream_;
  std::uint64_t drawn_ = 0;
  ChaChaBlock block_{};
};

}  // namespace tickproof
