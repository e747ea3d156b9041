#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace tickproof::deniable {

/// A technique that a level can require. Each can be switched off, to prove that a map needs it.
/// The comments below say what happens when it is off.
enum class Trick : std::uint8_t {
  /// A standing person is solid.
  recruiting,
  /// Watchers see through walls.
  shelter,
  /// For each of these four, watchers see through that kind of person.
  standing_screen,
  handler_screen,
  tail_screen,
  mole_screen,
  /// A step that would cut the file is refused.
  disavowing,
  /// A checkpoint admits nobody.
  checkpoints,
  /// Nobody can be recruited on a cell where nobody started.
  recruiting_again,
};

inline constexpr auto trick_names = std::to_array<std::string_view>(
    {"recruiting", "shelter", "standing_screen", "handler_screen", "tail_screen", "mole_screen",
     "disavowing", "checkpoints", "recruiting_again"});

/// A set of enabled tricks. The default has all of them, which is the real game.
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
