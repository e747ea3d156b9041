#include "sim/core/utf8.hpp"

#include <array>
#include <bit>
#include <cstdint>

namespace tickproof {

void append_utf8(std::string& text, char32_t code) {
  constexpr std::array<std::uint32_t, 4> lead_marks{0x00, 0xC0, 0xE0, 0xF0};
  unsigned following = 0;
  for (const std::uint32_t needs_another : {0x80U, 0x800U, 0x10000U}) {
    if (code >= needs_another) ++following;
  }
  text += static_cast<char>(lead_marks[following] | code >> (6 * following));
  while (following-- > 0) text += static_cast<char>(0x80U | (code >> (6 * following) & 0x3FU));
}

std::u32string code_points_of(std::string_view text) {
  std::u32string codes;
  for (const char each : text) {
    const auto byte = static_cast<std::uint8_t>(each);
    const int marks = std::countl_one(byte);
    const char32_t bits = byte & (0x7FU >> static_cast<unsigned>(marks));
    if (marks == 1 && !codes.empty()) {
      codes.back() = (codes.back() << 6U) | bits;
    } else {
      codes.push_back(bits);
    }
  }
  return codes;
}

}  // namespace tickproof
