#include "sim/core/random.hpp"
#include "tests/bench/measuring.hpp"

namespace tickproof::bench {
namespace {

struct Playthrough {
  Position start;
  std::vector<Action> moves;
};

/// Whole games of random moves, and too many for the processor to learn their branches by heart.
std::vector<Playthrough> random_games() {
  constexpr int count = 1000;
  const Choice choice = *catalogue().choose("2048", std::nullopt);
  Random random(Seed::from_text("moves"), 0);
  std::vector<Playthrough> games;
  for (int number = 0; number < count; ++number) {
    Position position = choice.start(nullptr, random.seed())->position();
    Playthrough& game = games.emplace_back(Playthrough{position, {}});
    while (!position.over()) {
      const Action move = action_of(headings[random.below(headings.size())]);
      if (!position.act(0, move)) game.moves.push_back(move);
    }
  }
  return games;
}

/// The time is for one slide, its new tile, and the check for the end.
void move_of_2048(benchmark::State& state) {
  static const std::vector<Playthrough> games = random_games();
  for (std::size_t next = 0; state.KeepRunningBatch(std::ssize(games[next].moves));
       next = (next + 1) % games.size()) {
    Position position = games[next].start;
    for (const Action& move : games[next].moves) static_cast<void>(position.act(0, move));
    if (!position.over()) state.SkipWithError("the game went another way");
  }
}

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): the library's macro
BENCHMARK(move_of_2048)->Apply(median_of_five);

}  // namespace
}  // namespace tickproof::bench
