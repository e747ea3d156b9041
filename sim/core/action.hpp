#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "sim/core/types.hpp"

namespace tickproof {

/// One thing that a player does: a verb, as an index into the descriptor's verbs, and its integer
/// arguments. Unused arguments are 0.
struct Action {
  std::uint8_t verb = 0;
  std::array<std::int32_t, 4> args{};

  friend bool operator==(const Action&, const Action&) = default;
};

/// An accepted action, as the log keeps it.
struct Input {
  Millis t = 0;
  Seat seat = 0;
  Action action;

  friend bool operator==(const Input&, const Input&) = default;
};

/// Why an action was refused. It tests false when the action was accepted.
struct [[nodiscard]] Refusal {
  /// A refusal does not own its text, so this must view a literal, or text that outlives the run.
  std::string_view code;

  explicit operator bool() const { return !code.empty(); }
};

inline constexpr Refusal accepted{};

}  // namespace tickproof
