#include "server/players/name.hpp"

#include <fmt/core.h>
#include <utf8proc.h>

#include "server/players/unicode.hpp"

namespace tickproof {
namespace {

using namespace unicode;

/// Room for long emoji, but not for a tower of accents that covers the rest of the page.
constexpr std::size_t most_code_points_in_character = 10;
constexpr std::size_t most_bytes = 1024;

CodePoints with_single_spaces(const CodePoints& points) {
  CodePoints kept;
  for (const CodePoint point : points) {
    if (utf8proc_category(point) != UTF8PROC_CATEGORY_ZS) {
      kept.push_back(point);
    } else if (!kept.empty() && kept.back() != ' ') {
      kept.push_back(' ');
    }
  }
  if (!kept.empty() && kept.back() == ' ') kept.pop_back();
  return kept;
}

/// Joiners, variation selectors and flag tags: unseen, but emoji and some scripts need them.
bool shapes_what_precedes(CodePoint point) {
  return point == 0x200C || point == 0x200D || (point >= 0xFE00 && point <= 0xFE0F) ||
         (point >= 0xE0020 && point <= 0xE007F);
}

bool is_unseen(CodePoint point) {
  constexpr CodePoint blank_braille = 0x2800;
  const utf8proc_category_t category = utf8proc_category(point);
  return category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_CF ||
         category == UTF8PROC_CATEGORY_ZL || category == UTF8PROC_CATEGORY_ZP ||
         utf8proc_get_property(point)->ignorable != 0 || point == blank_braille;
}

Failure bad_name(std::string detail) { return {"bad_name", std::move(detail)}; }

Failure too_long(std::size_t most_characters) {
  return bad_name(fmt::format("a name may have at most {} characters", most_characters));
}

}  // namespace

Result<Name> Name::from_text(std::string_view text, std::size_t most_characters) {
  if (text.size() > most_bytes) return too_long(most_characters);
  const CodePoints points = with_single_spaces(normalised(text, Form::nfc));
  if (points.empty()) return bad_name("a name needs at least one character");

  std::size_t characters = 0;
  std::size_t in_character = 0;
  utf8proc_int32_t break_state = 0;
  CodePoint previous = ' ';
  for (const CodePoint point : points) {
    if (is_unseen(point) && (previous == ' ' || !shapes_what_precedes(point))) {
      return bad_name(fmt::format("a name cannot hold the invisible character U+{:04X}", point));
    }
    if (utf8proc_grapheme_break_stateful(previous, point, &break_state) || characters == 0) {
      ++characters;
      in_character = 0;
    }
    if (++in_character > most_code_points_in_character) {
      return bad_name("a name cannot have so many marks on one character");
    }
    previous = point;
  }
  if (characters > most_characters) return too_long(most_characters);

  const std::string shown = encoded(points);
  return Name{shown, name_key(shown)};
}

std::string name_key(std::string_view text) {
  if (text.size() > most_bytes) return std::string(text.substr(0, most_bytes));
  return encoded(with_single_spaces(normalised(text, Form::folded)));
}

}  // namespace tickproof
