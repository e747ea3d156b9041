#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "sim/core/json.hpp"

namespace tickproof {

struct Descriptor;

/// The values that one run uses, complete and within the bounds of its rules. Cheap to copy.
class Config {
 public:
  /// A missing setting takes its fallback, and unknown keys are kept but never read.
  /// Fails with `bad_config`.
  static Result<Config> from_json(const Descriptor& game, const Json& values);
  /// Like `from_json`, for the JSON text that `text()` returns.
  static Result<Config> from_text(const Descriptor& game, std::string_view text);

  /// Returns a numeric setting. `key` must be one of the descriptor's settings.
  [[nodiscard]] int integer(std::string_view key) const;

  [[nodiscard]] const Json& json() const;
  [[nodiscard]] const std::string& text() const;
  /// A hash of the values that the rules read. Configs that differ only in appearance share it.
  [[nodiscard]] const std::string& fingerprint() const;

 private:
  struct Values;
  explicit Config(std::shared_ptr<const Values> values) : values_(std::move(values)) {}

  std::shared_ptr<const Values> values_;
};

}  // namespace tickproof
