#pragma once

#include <string>
#include <string_view>

#include "sim/core/result.hpp"

namespace tickproof {

/// A name that a player may have.
struct Name {
  /// Trims and composes the text. Fails with `bad_name`.
  static Result<Name> from_text(std::string_view text);

  std::string shown;
  std::string key;
};

/// Equal for names that differ only in case, width, composition or spacing.
std::string name_key(std::string_view text);

}  // namespace tickproof
