#include "protocol/csv.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace tickproof::csv {
namespace {

bool starts_formula(std::string_view text) {
  // East Asian spreadsheets take the full-width signs too.
  constexpr auto signs =
      std::to_array<std::string_view>({"=", "+", "-", "@", "\t", "\r", "＝", "＋", "－", "＠"});
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(" \"")));
  return std::ranges::any_of(signs, [&](std::string_view sign) { return text.starts_with(sign); });
}

}  // namespace

std::string text_cell(std::string_view text) {
  std::string cell = "\"";
  for (std::size_t i = 0; i < text.size(); ++i) {
    // Where the decimal mark is a comma, a spreadsheet starts a new cell at each semicolon.
    const bool may_start_cell = i == 0 || text[i - 1] == ';';
    if (may_start_cell && starts_formula(text.substr(i))) cell += '\'';
    if (text[i] == '"') cell += '"';
    cell += text[i];
  }
  return cell + '"';
}

std::string number_cell(std::int64_t value, int scale) {
  if (scale == 1) return std::to_string(value);
  return fmt::format("{:.{}f}", static_cast<double>(value) / scale,
                     std::to_string(scale - 1).size());
}

}  // namespace tickproof::csv
