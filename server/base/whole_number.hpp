#pragma once

#include <charconv>
#include <cstdint>
#include <optional>
#include <string_view>

namespace tickproof {

/// The text as a decimal integer, if it is that and nothing more.
inline std::optional<std::int64_t> whole_number(std::string_view text) {
  std::int64_t number = 0;
  const char* first = text.data();
  const char* last = first + text.size();
  const auto [stop, error] = std::from_chars(first, last, number);
  return error == std::errc() && stop == last ? std::optional(number) : std::nullopt;
}

}  // namespace tickproof
