#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace tickproof {

using Digest = std::uint64_t;

/// Spells logical state as little-endian bytes and hashes them with XXH3-64. Memory layout never
/// enters, so a game may change how it stores things and keep its digests.
class Digester {
 public:
  Digester();

  /// Eight bytes, two's complement.
  void add(std::int64_t value);
  /// Two bytes each, with no length: add that first.
  void add_items(std::span<const std::uint16_t> items);

  [[nodiscard]] Digest finish() const;

 private:
  std::vector<std::byte> bytes_;
};

Digest digest_of_text(std::string_view text);

}  // namespace tickproof
