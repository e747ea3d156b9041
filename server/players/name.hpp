#pragma once

#include <string>
#include <string_view>

#include "server/limits.hpp"
#include "sim/core/result.hpp"

namespace tickproof {

/// A name that a player may have.
struct Name {
  /// Trims and composes the text. Fails with `bad_name`.
  static Result<Name> from_text(std::string_view text,
                                std::size_t most_characters = limits::name_characters);

  std::string shown;
  std::string key;
};

/// Equal for names that differ only in case, width, composition or spacing.
std::string name_key(std::string_view text);

}  // namespace tickproof
