#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace tickproof::csv {

/// A CSV file starts with this, or Excel reads its UTF-8 as the machine's legacy code page.
inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

/// Somebody's text as one quoted cell, of which no spreadsheet makes a formula.
std::string text_cell(std::string_view text);
/// A score or a tiebreak in its own unit, as the pages show it.
std::string number_cell(std::int64_t value, int scale);

}  // namespace tickproof::csv
