#pragma once

#include "sim/games/blackpowder/chain.hpp"

/// Packing as a player does it: think of a few good packings from the crate alone, then try each
/// and read its preview. It sees nothing that a player is not shown.
namespace tickproof::blackpowder {

struct Effort {
  /// The most swaps that it will think of.
  int swaps = 0;
  /// How many packings it keeps in mind at each depth.
  std::size_t breadth = 0;
};

inline constexpr Effort full_effort{9, 10};
/// It makes the one swap that looks best.
inline constexpr Effort least_effort{1, 1};

struct Shortlist {
  /// The most promising for each range, without repeats.
  std::vector<Packing> packings;
  /// What the best of them is sure of.
  int best_worth = 0;
};

Shortlist shortlist(const Settings& settings, const Gang& gang, const match3::Board& crate,
                    Effort effort);

/// What a volley is worth, on a scale that holds across ranges. A range whose guns hit harder pays
/// for that in cover, so damage counts in tokens of the best gun for the range that was called.
class Scale {
 public:
  Scale(const Settings& settings, std::size_t range);

  [[nodiscard]] int worth(int damage, int healing, bool raises_dust) const;

 private:
  int best_gun_ = 1;
};

/// For each range, the side with the packing that previews best there.
struct Plans {
  [[nodiscard]] const Side& best() const;

  ByRange<Side> sides;
  ByRange<int> worths{};
};

Plans plan(const Settings& settings, const Seed& crate, const Gang& gang, Effort effort);

}  // namespace tickproof::blackpowder
