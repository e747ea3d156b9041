#pragma once

#include <string>
#include <string_view>

#include "server/base/limits.hpp"
#include "sim/core/result.hpp"

namespace tickproof {

/// A name that a player may have.
struct Name {
  /// Trims and composes the text, and drops stray invisible marks. Fails with `bad_name`.
  static Result<Name> from_text(std::string_view text,
                                std::size_t most_characters = limits::name_characters);

  std::string shown;
  std::string key;
};

/// Equal for names that differ only in case, width, composition or spacing.
std::string name_key(std::string_view text);
/// Equal too for names that differ in accents, apostrophes and dashes. It finds names, and never
/// refuses one.
std::string search_key(std::string_view text);

/// Two names look alike if they share either of these. Folding the case first would lose that
/// Greek's capital eta is an H, and folding it afterwards would make Ian of Lan.
struct NameSkeletons {
  static NameSkeletons of(std::string_view name);

  std::string as_written;
  std::string in_lower_case;
};

}  // namespace tickproof
