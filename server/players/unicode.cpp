#include "server/players/unicode.hpp"

#include <utf8proc.h>

#include <array>

namespace tickproof::unicode {

CodePoints normalised(std::string_view text, Form form) {
  int flags = UTF8PROC_STABLE | UTF8PROC_COMPOSE;
  if (form != Form::nfc) flags |= UTF8PROC_COMPAT;
  if (form == Form::folded) flags |= UTF8PROC_CASEFOLD | UTF8PROC_IGNORE;
  const auto options = static_cast<utf8proc_option_t>(flags);

  const std::vector<utf8proc_uint8_t> bytes(text.begin(), text.end());
  const auto length = static_cast<utf8proc_ssize_t>(bytes.size());
  const auto needed = utf8proc_decompose(bytes.data(), length, nullptr, 0, options);
  if (needed <= 0) return {};
  CodePoints points(static_cast<std::size_t>(needed));
  utf8proc_decompose(bytes.data(), length, points.data(), needed, options);
  points.resize(static_cast<std::size_t>(utf8proc_normalize_utf32(points.data(), needed, options)));
  return points;
}

std::string encoded(const CodePoints& points) {
  std::string text;
  for (const CodePoint point : points) {
    std::array<utf8proc_uint8_t, 4> bytes{};
    text.append(bytes.begin(), bytes.begin() + utf8proc_encode_char(point, bytes.data()));
  }
  return text;
}

}  // namespace tickproof::unicode
