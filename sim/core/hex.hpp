#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace tickproof {

std::string to_hex(std::span<const std::uint8_t> bytes);
/// Writes sixteen digits, most significant first.
std::string to_hex(std::uint64_t value);

/// Fills `bytes` from exactly twice as many digits, of either case.
[[nodiscard]] bool from_hex(std::string_view digits, std::span<std::uint8_t> bytes);
std::optional<std::uint64_t> uint64_from_hex(std::string_view digits);

}  // namespace tickproof
