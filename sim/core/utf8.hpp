#pragma once

#include <string>
#include <string_view>

namespace tickproof {

void append_utf8(std::string& text, char32_t code);
/// Decodes text that must be valid UTF-8, as every string from `parse_json` is.
std::u32string code_points_of(std::string_view text);

}  // namespace tickproof
