#pragma once

#include "sim/games/blackpowder/chain.hpp"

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

/// For each range, the side with the packing that previews best there.
struct Plans {
  [[nodiscard]] const Side& best() const;

  ByRange<Side> sides;
  ByRange<int> worths{};
};

/// Packing as a player does it: think of a few good packings from the crate alone, then try each
/// and read its preview. It uses nothing that a player is not shown.
class Planner {
 public:
  Planner(const Settings& settings, Gang gang, const Gang& rival = {});

  [[nodiscard]] Shortlist shortlist(const match3::Board& crate, Effort effort) const;
  [[nodiscard]] Plans plan(const Seed& crate, Effort effort) const;
  /// Of a volley after calling that range. A range whose guns hit harder pays for that in cover,
  /// so damage counts in tokens of the range's best gun.
  [[nodiscard]] int worth(std::size_t range, int damage, int healing, bool raises_dust) const;

 private:
  struct Idea;

  [[nodiscard]] std::vector<Idea> search(const match3::Board& crate, std::size_t range,
                                         Effort effort) const;
  [[nodiscard]] int sure_worth(match3::Board board, std::size_t range) const;

  const Settings* settings_;
  Gang gang_;
  Outfit outfit_;
  ByRange<int> best_gun_{1, 1, 1};
  int worth_of_dust_;
};

}  // namespace tickproof::blackpowder
