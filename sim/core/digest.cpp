#include "sim/core/digest.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace tickproof {

void Digester::add(std::int64_t value) {
  for (unsigned shift = 0; shift < 64; shift += 8) {
    bytes_.push_back(static_cast<std::uint8_t>(static_cast<std::uint64_t>(value) >> shift));
  }
}

void Digester::add_items(std::span<const std::uint16_t> items) {
  const std::size_t start = bytes_.size();
  bytes_.resize(start + (2 * items.size()));
  std::uint8_t* out = bytes_.data() + start;
  for (const std::uint16_t item : items) {
    *out++ = static_cast<std::uint8_t>(item);
    *out++ = static_cast<std::uint8_t>(item >> 8U);
  }
}

Digest Digester::finish() const { return XXH3_64bits(bytes_.data(), bytes_.size()); }

Digest digest_of_text(std::string_view text) { return XXH3_64bits(text.data(), text.size()); }

}  // namespace tickproof
