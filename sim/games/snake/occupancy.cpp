#include "sim/games/snake/occupancy.hpp"

#include <algorithm>

namespace tickproof::snake {
namespace {

/// Picks are timed in rounds and the median is used, so that a descheduled thread causes no spike.
constexpr int rounds = 10;
constexpr std::int64_t ps_per_ns = 1000;

struct Pick {
  /// Empty if the watchdog stopped the pick.
  std::optional<CellNumber> cell;
  std::int64_t guesses = 0;
};

Pick guess_and_retry(std::span<const std::uint8_t> is_taken, Random& random) {
  for (int guesses = 1; guesses <= watchdog_guesses; ++guesses) {
    const auto cell = static_cast<CellNumber>(random.below(lab_cells));
    if (is_taken[cell] == 0) return {cell, guesses};
  }
  return {std::nullopt, watchdog_guesses};
}

/// Picks from `FreeCells`. The guesses are counted from the random stream, rather than assumed to
/// be 1.
Pick from_the_set(const FreeCells& free, Random& random) {
  const std::int64_t before = random.words_drawn();
  const CellNumber cell = free.pick(random);
  return {cell, random.words_drawn() - before};
}

template <class Picker>
Tally tally_of(Picker picker, const Occupancy& grid, int picks, const Stopwatch& stopwatch) {
  Tally tally;
  std::array<std::int64_t, rounds> round_ns{};
  for (std::int64_t& spent_ns : round_ns) {
    const std::int64_t start = stopwatch();
    for (int i = 0; i < picks / rounds; ++i) {
      const Pick pick = picker();
      tally.guesses += pick.guesses;
      tally.most = std::max(tally.most, pick.guesses);
      tally.stops += pick.cell ? 0 : 1;
      tally.misplaced += pick.cell && grid.is_taken(*pick.cell) ? 1 : 0;
    }
    spent_ns = stopwatch() - start;
  }
  std::ranges::stable_sort(round_ns);
  tally.pick_ps = round_ns[rounds / 2] * ps_per_ns / (picks / rounds);
  return tally;
}

}  // namespace

Occupancy::Occupancy(const Seed& seed) : seed_(seed), script_(seed, 0), is_taken_(lab_cells) {}

void Occupancy::fill_to(std::size_t taken) {
  while (taken_.size() < taken) {
    if (!taken_.empty() && script_.below(4) == 0) {
      release_one();
    } else {
      take_one();
    }
  }
}

Measurement Occupancy::measure(int step, int picks, const Stopwatch& stopwatch) const {
  Random for_retry(seed_, static_cast<std::uint32_t>(step));
  Random for_set = for_retry;
  return {
      tally_of([&] { return guess_and_retry(is_taken_, for_retry); }, *this, picks, stopwatch),
      tally_of([&] { return from_the_set(free_, for_set); }, *this, picks, stopwatch),
  };
}

void Occupancy::take_one() {
  const CellNumber cell = free_.pick(script_);
  free_.take(cell);
  is_taken_[cell] = 1;
  taken_.push_back(cell);
}

void Occupancy::release_one() {
  std::swap(taken_[script_.below(static_cast<std::uint32_t>(taken_.size()))], taken_.back());
  free_.release(taken_.back());
  is_taken_[taken_.back()] = 0;
  taken_.pop_back();
}

}  // namespace tickproof::snake
