#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

/// What Tickproof needs of ICU. All text is UTF-8, and a byte that is not reads as U+FFFD.
namespace tickproof::unicode {

std::u32string decoded(std::string_view text);
std::string encoded(std::u32string_view points);

enum class Form : std::uint8_t {
  nfc,
  nfkc,
  /// NFKC with case folded, and with characters that are ignorable by default left out.
  folded,
};

std::string normalised(std::string_view text, Form form);
/// Equal for texts that a reader could take for each other: the skeleton of Unicode's TR39.
std::string skeleton(std::string_view text);
/// With no accents or apostrophes, with spaces for dashes, and with Latin letters as plain ASCII.
std::string unaccented(std::string_view text);
/// The characters as people count them, each with all its marks.
std::vector<std::u32string> graphemes(std::string_view text);

}  // namespace tickproof::unicode
