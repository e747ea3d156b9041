#pragma once

#include <cstdlib>
#include <optional>
#include <string>

namespace tickproof::cli {

/// Nothing if the variable is unset or empty.
inline std::optional<std::string> environment(const char* variable) {
  const char* value = std::getenv(variable);
  if (value == nullptr || *value == '\0') return std::nullopt;
  return value;
}

}  // namespace tickproof::cli
