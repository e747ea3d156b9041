#pragma once

#include "sim/games/blackpowder/chain.hpp"

namespace tickproof::blackpowder {

/// The limits of the planner's beam search.
struct Effort {
  /// The most swaps that a packing may have.
  int swaps = 0;
  /// How many packings the search keeps at each depth.
  std::size_t breadth = 0;
};

inline constexpr Effort full_effort{9, 10};
/// With this effort, the planner makes only the one swap that looks best.
inline constexpr Effort least_effort{1, 1};

struct Shortlist {
  /// The most promising packings for each range, without repeats.
  std::vector<Packing> packings;
  /// The guaranteed worth of the best packing, before any refill.
  int best_worth = 0;
};

/// For each range, the side with the packing that previews best there.
struct Plans {
  [[nodiscard]] const Side& best() const;

  ByRange<Side> sides;
  ByRange<int> worths{};
};

/// Chooses swaps and a range as a player would: it shortlists packings from the visible crate, then
/// compares their previews. It uses nothing that a player is not shown.
class Planner {
 public:
  Planner(const Settings& settings, Gang gang, const Gang& rival = {});

  [[nodiscard]] Shortlist shortlist(const match3::Board& crate, Effort effort) const;
  [[nodiscard]] Plans plan(const Seed& crate, Effort effort) const;
  /// Scores a volley fired after calling `range`. A range whose guns hit harder pays for that in
  /// cover, so damage is measured in tokens of the range's best gun.
  [[nodiscard]] int worth(std::size_t range, int damage, int healing, bool raises_dust) const;

 private:
  struct Candidate;

  [[nodiscard]] std::vector<Candidate> search(const match3::Board& crate, std::size_t range,
                                              Effort effort) const;
  [[nodiscard]] int sure_worth(match3::Board board, std::size_t range) const;

  const Settings* settings_;
  Gang gang_;
  Outfit outfit_;
  ByRange<int> best_gun_{1, 1, 1};
  int worth_of_dust_;
};

}  // namespace tickproof::blackpowder
