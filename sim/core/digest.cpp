#include "sim/core/digest.hpp"

#include <algorithm>
#include <bit>

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace tickproof {
namespace {

template <class Integer>
void append(std::vector<std::byte>& bytes, std::span<const Integer> items) {
  const std::span<const std::byte> native = std::as_bytes(items);
  bytes.insert(bytes.end(), native.begin(), native.end());
  if constexpr (std::endian::native == std::endian::big) {
    for (std::size_t at = bytes.size() - native.size(); at < bytes.size(); at += sizeof(Integer)) {
      std::ranges::reverse(std::span(bytes).subspan(at, sizeof(Integer)));
    }
  }
}

}  // namespace

Digester::Digester() {
  constexpr std::size_t enough_for_most_games = 2048;
  bytes_.reserve(enough_for_most_games);
}

void Digester::add(std::int64_t value) { append<std::int64_t>(bytes_, {&value, 1}); }

void Digester::add_items(std::span<const std::uint16_t> items) { append(bytes_, items); }

void Digester::add_text(std::string_view text) {
  const auto bytes = std::as_bytes(std::span(text));
  bytes_.insert(bytes_.end(), bytes.begin(), bytes.end());
}

Digest Digester::finish() const { return XXH3_64bits(bytes_.data(), bytes_.size()); }

Digest digest_of_text(std::string_view text) { return XXH3_64bits(text.data(), text.size()); }

}  // namespace tickproof
