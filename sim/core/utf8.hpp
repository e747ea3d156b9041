#pragma once

#include <string>
#include <string_view>

namespace tickproof {

void append_utf8(std::string& text, char32_t code);
/// Of text that is known to be UTF-8, as all from `parse_json` is.
std::u32string code_points_of(std::string_view text);

}  // namespace tickproof
