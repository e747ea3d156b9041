#include <benchmark/benchmark.h>

#include "sim/catalogue.hpp"
#include "sim/games/blackpowder/draws.hpp"
#include "sim/games/blackpowder/gunfight.hpp"
#include "sim/games/blackpowder/planner.hpp"
#include "sim/games/gems/settings.hpp"
#include "tests/support/plain_match3.hpp"

/// The bitboards beside the plain version, on the same classic deals in turn; and a whole duel.
namespace tickproof {
namespace {

constexpr std::size_t cases = 1024;

Config classic(std::string_view game) {
  const Catalogue catalogue = *Catalogue::load(builtin_games());
  return catalogue.choose(game, std::nullopt)->preset->config;
}

struct Deals {
  Deals() {
    Random random(Seed::from_text("deals"), 0);
    while (boards.size() < cases) {
      boards.push_back(match3::deal(settings.layout, random));
      grids.push_back(test::plain::Grid::of(boards.back()));
    }
  }

  gems::Settings settings = *gems::Settings::from(classic("gems"));
  std::vector<match3::Board> boards;
  std::vector<test::plain::Grid> grids;
};

template <class Work>
void time_in_turn(benchmark::State& state, Work work) {
  std::size_t next = 0;
  for ([[maybe_unused]] const auto round : state) benchmark::DoNotOptimize(work(next++ % cases));
}

void count_swaps_plain(benchmark::State& state) {
  const Deals deals;
  time_in_turn(state, [&](std::size_t i) { return legal_swaps(deals.grids[i]).size(); });
}

void count_swaps_bitboard(benchmark::State& state) {
  const Deals deals;
  time_in_turn(state, [&](std::size_t i) { return legal_swaps(deals.boards[i]).size(); });
}

void enumerate_plain(benchmark::State& state) {
  const Deals deals;
  time_in_turn(state, [&](std::size_t i) {
    return enumerate(deals.grids[i], deals.settings.specials, deals.settings.scoring);
  });
}

void enumerate_bitboard(benchmark::State& state) {
  const Deals deals;
  time_in_turn(state, [&](std::size_t i) {
    return enumerate(deals.boards[i], deals.settings.specials, deals.settings.scoring);
  });
}

/// Between planned sides with full gangs, from dealing the crates to the last beat.
void resolve_duel(benchmark::State& state) {
  using namespace blackpowder;
  const Settings settings = *Settings::from(classic("blackpowder"));
  static const std::vector<Side> sides = [&] {
    std::vector<Side> planned;
    for (Random random(Seed::from_text("sides"), 0); planned.size() <= cases;) {
      const Gang gang = draw_gunhands(random, settings, largest_gang);
      planned.push_back(Planner(settings, gang).plan(random.seed(), full_effort).best());
    }
    return planned;
  }();
  time_in_turn(state,
               [&](std::size_t i) { return Gunfight::between(settings, sides[i], sides[i + 1]); });
}

void five_times(benchmark::internal::Benchmark* benchmark) {
  benchmark->Repetitions(5)->ReportAggregatesOnly();
}

// The library's macro keeps each in a global.
// NOLINTBEGIN(cppcoreguidelines-avoid-non-const-global-variables)
BENCHMARK(count_swaps_plain)->Apply(five_times);
BENCHMARK(count_swaps_bitboard)->Apply(five_times);
BENCHMARK(enumerate_plain)->Apply(five_times);
BENCHMARK(enumerate_bitboard)->Apply(five_times);
BENCHMARK(resolve_duel)->Apply(five_times);
// NOLINTEND(cppcoreguidelines-avoid-non-const-global-variables)

}  // namespace
}  // namespace tickproof
