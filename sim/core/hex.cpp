#include "sim/core/hex.hpp"

#include <array>
#include <charconv>

namespace tickproof {
namespace {

template <class Unsigned>
bool read_digits(std::string_view digits, Unsigned& value) {
  const char* first = digits.data();
  const char* last = first + digits.size();
  return digits.size() == 2 * sizeof value && std::from_chars(first, last, value, 16).ptr == last;
}

}  // namespace

std::string to_hex(std::span<const std::uint8_t> bytes) {
  constexpr std::string_view alphabet = "0123456789abcdef";
  std::string digits;
  digits.reserve(2 * bytes.size());
  for (const std::uint8_t byte : bytes) {
    digits += alphabet[byte / 16];
    digits += alphabet[byte % 16];
  }
  return digits;
}

std::string to_hex(std::uint64_t value) {
  std::array<std::uint8_t, sizeof value> bytes{};
  for (auto byte = bytes.rbegin(); byte != bytes.rend(); ++byte, value >>= 8U) {
    *byte = static_cast<std::uint8_t>(value);
  }
  return to_hex(bytes);
}

bool from_hex(std::string_view digits, std::span<std::uint8_t> bytes) {
  if (digits.size() != 2 * bytes.size()) return false;
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    if (!read_digits(digits.substr(2 * i, 2), bytes[i])) return false;
  }
  return true;
}

std::optional<std::uint64_t> uint64_from_hex(std::string_view digits) {
  std::uint64_t value = 0;
  return read_digits(digits, value) ? std::optional(value) : std::nullopt;
}

}  // namespace tickproof
