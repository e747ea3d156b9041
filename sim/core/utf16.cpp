#include "sim/core/utf16.hpp"

#include <cstdint>

#include "sim/core/utf8.hpp"

namespace tickproof {
namespace {

constexpr std::uint32_t replacement = 0xFFFD;

bool is_high_surrogate(std::uint32_t unit) { return unit >= 0xD800 && unit < 0xDC00; }
bool is_low_surrogate(std::uint32_t unit) { return unit >= 0xDC00 && unit < 0xE000; }

}  // namespace

std::optional<std::string> utf8_from_utf16(std::string_view bytes) {
  if (bytes.size() < 2) return std::nullopt;
  // JSON starts with an ASCII character, so without a byte order mark a zero byte shows the order.
  const bool little_endian = bytes.starts_with("\xFF\xFE") || bytes[1] == '\0';
  const bool big_endian = bytes.starts_with("\xFE\xFF") || bytes[0] == '\0';
  if (little_endian == big_endian) return std::nullopt;

  const auto unit_at = [&](std::size_t offset) {
    if (offset + 2 > bytes.size()) return replacement;
    const std::uint32_t first = static_cast<std::uint8_t>(bytes[offset]);
    const std::uint32_t second = static_cast<std::uint8_t>(bytes[offset + 1]);
    return little_endian ? second << 8U | first : first << 8U | second;
  };

  std::string text;
  text.reserve(bytes.size() / 2);
  for (std::size_t offset = 0; offset < bytes.size(); offset += 2) {
    const std::uint32_t unit = unit_at(offset);
    if (is_high_surrogate(unit) && is_low_surrogate(unit_at(offset + 2))) {
      offset += 2;
      append_utf8(text, 0x10000 + ((unit - 0xD800) << 10U) + (unit_at(offset) - 0xDC00));
    } else {
      append_utf8(text, is_high_surrogate(unit) || is_low_surrogate(unit) ? replacement : unit);
    }
  }
  return text;
}

}  // namespace tickproof
