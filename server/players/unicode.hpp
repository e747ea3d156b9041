#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace tickproof::unicode {

using CodePoint = std::int32_t;
using CodePoints = std::vector<CodePoint>;

enum class Form : std::uint8_t {
  nfc,
  nfkc,
  /// NFKC with case folded, and with characters that are ignorable by default left out.
  folded,
};

/// Empty if the text is not UTF-8.
CodePoints normalised(std::string_view text, Form form);
std::string encoded(const CodePoints& points);

}  // namespace tickproof::unicode
