#pragma once

#include <optional>
#include <string>

#include "sim/core/result.hpp"
#include "sim/core/types.hpp"

namespace tickproof {

/// The first thing that is wrong with a replay.
struct Flaw {
  Failure failure;
  /// The game time of the flaw and the index of the input at fault, where those are known.
  std::optional<Millis> t = std::nullopt;
  std::optional<std::size_t> input = std::nullopt;

  /// Whether the file could not be read as a replay at all, so that nothing is known of its run.
  [[nodiscard]] bool unreadable() const {
    const std::string& code = failure.code;
    return code == "damaged" || code == "too_large" || code == "unknown_format" ||
           code == "unreadable";
  }
};

}  // namespace tickproof
