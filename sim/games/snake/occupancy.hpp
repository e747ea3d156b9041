#pragma once

#include "sim/core/lab.hpp"
#include "sim/games/snake/free_cells.hpp"

/// Two ways to pick a free cell, and the script that feeds them both.
namespace tickproof::snake {

inline constexpr int lab_side = 100;
inline constexpr std::uint32_t lab_cells = lab_side * lab_side;
inline constexpr int watchdog_guesses = 10'000;

/// What some picks cost one picker.
struct Tally {
  std::int64_t guesses = 0;
  /// In any one pick.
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

class Occupancy {
 public:
  explicit Occupancy(const Seed& seed);

  /// Goes on with the script, which releases one cell for every three that it takes.
  void fill_to(std::size_t taken);
  /// Has each picker pick so many times from streams of this step's own, and leaves the script's
  /// alone. So a step gives the same counts whichever others were measured.
  [[nodiscard]] Measurement measure(int step, int picks, const Stopwatch& stopwatch) const;

  [[nodiscard]] bool is_taken(std::size_t cell) const { return is_taken_[cell] != 0; }

 private:
  void take_one();
  void release_one();

  Seed seed_;
  Random script_;
  std::vector<CellNumber> taken_;
  /// All that guess-and-retry knows.
  std::vector<std::uint8_t> is_taken_;
  FreeCells free_{lab_cells};
};

}  // namespace tickproof::snake
