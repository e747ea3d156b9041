#include "server/base/name.hpp"

#include <fmt/core.h>
#include <unicode/uchar.h>

#include <algorithm>
#include <functional>

#include "server/base/unicode.hpp"

namespace tickproof {
namespace {

using unicode::Form;

/// Room for long emoji, but not for a tower of accents that covers the rest of the page.
constexpr std::size_t most_code_points_in_character = 10;
constexpr std::size_t most_bytes = 1024;

/// `mask` is of ICU's general categories.
bool is_in(std::uint32_t mask, char32_t point) {
  return (U_GET_GC_MASK(static_cast<UChar32>(point)) & mask) != 0;
}

bool has(UProperty property, char32_t point) {
  return u_hasBinaryProperty(static_cast<UChar32>(point), property) != 0;
}

std::string with_single_spaces(std::u32string_view points) {
  std::u32string kept;
  for (const char32_t point : points) {
    if (!is_in(U_GC_ZS_MASK, point)) {
      kept.push_back(point);
    } else if (!kept.empty() && kept.back() != ' ') {
      kept.push_back(' ');
    }
  }
  if (!kept.empty() && kept.back() == ' ') kept.pop_back();
  return unicode::encoded(kept);
}

/// Joiners, variation selectors and flag tags: unseen, but emoji and some scripts need them.
bool shapes_what_precedes(char32_t point) {
  return has(UCHAR_JOIN_CONTROL, point) || has(UCHAR_VARIATION_SELECTOR, point) ||
         (point >= 0xE0020 && point <= 0xE007F);
}

bool is_unseen(char32_t point) {
  constexpr char32_t blank_braille = 0x2800;
  constexpr char32_t object_replacement = 0xFFFC;
  constexpr char32_t null_notehead = 0x1D159;
  return is_in(U_GC_CF_MASK, point) || has(UCHAR_DEFAULT_IGNORABLE_CODE_POINT, point) ||
         point == blank_braille || point == object_replacement || point == null_notehead;
}

/// Dropping one of these would leave another name than the one that its writer saw.
bool changes_the_text(char32_t point) {
  constexpr char32_t right_to_left_override = 0x202E;
  return is_in(U_GC_CC_MASK | U_GC_ZL_MASK | U_GC_ZP_MASK, point) ||
         point == right_to_left_override;
}

/// Copying from a page, a chat or a list of contacts brings such marks along.
std::u32string without_stray_marks(std::u32string_view points) {
  std::u32string kept;
  for (const char32_t point : points) {
    const bool has_base = !kept.empty() && !is_in(U_GC_ZS_MASK, kept.back());
    if (!is_unseen(point) || (has_base && shapes_what_precedes(point))) kept.push_back(point);
  }
  return kept;
}

Failure bad_name(std::string detail) { return {"bad_name", std::move(detail)}; }

Failure too_long(std::size_t most_characters) {
  return bad_name(fmt::format("a name may have at most {} characters", most_characters));
}

}  // namespace

Result<Name> Name::from_text(std::string_view text, std::size_t most_characters) {
  if (text.size() > most_bytes) return too_long(most_characters);
  const std::u32string points = unicode::decoded(text);
  if (unicode::encoded(points) != text) return bad_name("a name must be in UTF-8");
  if (const auto odd = std::ranges::find_if(points, changes_the_text); odd != points.end()) {
    return bad_name(fmt::format("a name cannot hold the invisible character U+{:04X}",
                                static_cast<std::uint32_t>(*odd)));
  }
  const std::u32string kept = without_stray_marks(points);
  if (std::ranges::all_of(kept, std::bind_front(is_in, U_GC_M_MASK | U_GC_Z_MASK | U_GC_CF_MASK))) {
    return bad_name("a name needs at least one character that can be seen");
  }

  const std::string shown = unicode::normalised(with_single_spaces(kept), Form::nfc);
  const std::vector<std::u32string> characters = unicode::graphemes(shown);
  for (const std::u32string& character : characters) {
    if (character.size() > most_code_points_in_character) {
      return bad_name("a name cannot have so many marks on one character");
    }
  }
  if (characters.size() > most_characters) return too_long(most_characters);
  return Name{shown, name_key(shown)};
}

std::string name_key(std::string_view text) {
  return with_single_spaces(
      unicode::decoded(unicode::normalised(text.substr(0, most_bytes), Form::folded)));
}

std::string search_key(std::string_view text) {
  // Folding would make a space and an accent of the acute that stands for an apostrophe.
  std::u32string points = without_stray_marks(unicode::decoded(text.substr(0, most_bytes)));
  std::erase(points, U'\u00B4');
  return name_key(unicode::unaccented(name_key(unicode::encoded(points))));
}

NameSkeletons NameSkeletons::of(std::string_view name) {
  std::u32string points = unicode::decoded(name);
  std::erase_if(points, is_unseen);
  const std::string seen = with_single_spaces(points);
  return {unicode::skeleton(unicode::normalised(seen, Form::nfkc)),
          unicode::skeleton(name_key(seen))};
}

}  // namespace tickproof
