#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace tickproof {

/// The 256 bits from which all of a run's chance follows.
struct Seed {
  std::array<std::uint8_t, 32> bytes{};

  /// Parses exactly 64 hex digits.
  static std::optional<Seed> from_hex(std::string_view digits);
  /// 64 hex digits are taken as they are; any other text is hashed with SHA-256.
  static Seed from_text(std::string_view text);

  [[nodiscard]] std::string hex() const;
  /// The seed's SHA-256, in hex. Publishing it before play proves that the seed was not swapped
  /// later, without revealing it.
  [[nodiscard]] std::string commitment() const;

  friend bool operator==(const Seed&, const Seed&) = default;
};

}  // namespace tickproof
