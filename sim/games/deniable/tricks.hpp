#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace tickproof::deniable {

/// What a level can ask of its player. Each can be switched off, to prove that a map needs it.
enum class Trick : std::uint8_t {
  /// Off, a standing person is solid.
  recruiting,
  /// Off, watchers see through walls.
  shelter,
  /// With one of these four off, watchers see through such people.
  standing_screen,
  handler_screen,
  tail_screen,
  mole_screen,
  /// Off, a step that would cut the file is refused.
  disavowing,
  /// Off, a checkpoint admits nobody.
  checkpoints,
  /// Off, nobody is recruited on a cell where the map has nobody.
  recruiting_again,
};

inline constexpr auto trick_names = std::to_array<std::string_view>(
    {"recruiting", "shelter", "standing_screen", "handler_screen", "tail_screen", "mole_screen",
     "disavowing", "checkpoints", "recruiting_again"});

/// All of them, which is the real game, unless some are taken away.
class Tricks {
 public:
  [[nodiscard]] constexpr bool has(Trick trick) const { return (off_ & bit_of(trick)) == 0; }
  [[nodiscard]] constexpr Tricks without(Trick trick) const {
    Tricks fewer = *this;
    fewer.off_ |= bit_of(trick);
    return fewer;
  }

 private:
  static constexpr unsigned bit_of(Trick trick) { return 1U << static_cast<unsigned>(trick); }

  unsigned off_ = 0;
};

}  // namespace tickproof::deniable
