#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace tickproof {

/// Converts JSON text that was saved as UTF-16 of either byte order, as PowerShell's `>` does.
/// Returns nothing for any other text. Malformed code units become U+FFFD.
std::optional<std::string> utf8_from_utf16(std::string_view bytes);

}  // namespace tickproof
