#pragma once

#include "sim/core/lab.hpp"
#include "sim/games/snake/free_cells.hpp"

/// Measures two ways to pick a free cell: guessing until one is free, and drawing from `FreeCells`.
/// A watchdog stops a pick after `watchdog_guesses` guesses.
namespace tickproof::snake {

inline constexpr int lab_side = 100;
inline constexpr std::uint32_t lab_cells = lab_side * lab_side;
inline constexpr int watchdog_guesses = 10'000;

/// The cost of a batch of picks by one method.
struct Tally {
  std::int64_t guesses = 0;
  /// The most guesses that any one pick took.
  std::int64_t most = 0;
  /// Picks that the watchdog stopped.
  std::int64_t stops = 0;
  /// Picks that gave a cell which was taken. There should be none.
  std::int64_t misplaced = 0;
  std::int64_t pick_ps = 0;
};

struct Measurement {
  Tally retry;
  Tally set;
};

/// A grid that is filled by a seeded sequence of takes and releases, on which both methods are
/// timed.
class Occupancy {
 public:
  explicit Occupancy(const Seed& seed);

  /// Takes and releases random cells, about three takes to one release, until `taken` are taken.
  void fill_to(std::size_t taken);
  /// Makes `picks` picks by each method. Each step has its own random stream, so it gives the same
  /// counts whichever other steps were measured.
  [[nodiscard]] Measurement measure(int step, int picks, const Stopwatch& stopwatch) const;

  [[nodiscard]] bool is_taken(std::size_t cell) const { return is_taken_[cell] != 0; }

 private:
  void take_one();
  void release_one();

  Seed seed_;
  Random script_;
  std::vector<CellNumber> taken_;
  /// A flag for each cell, which is all that the guessing method may read.
  std::vector<std::uint8_t> is_taken_;
  FreeCells free_{lab_cells};
};

}  // namespace tickproof::snake
