#include <algorithm>
#include <map>

#include "sim/core/limits.hpp"
#include "sim/games/snake/cycle.hpp"
#include "sim/games/snake/snake.hpp"
#include "tests/bench/measuring.hpp"

/// A tick of Snake through `Match`, beside the least that a snake can do. Times are for one tick.
namespace tickproof::bench {
namespace {

std::size_t place_of(Cell cell, int side) {
  const int place = (cell.y * side) + cell.x;
  return static_cast<std::size_t>(place);
}

/// It moves, turns, and looks for walls and itself. It has no food, clock, log or checkpoints.
void bare_ring_buffer(benchmark::State& state) {
  constexpr int side = 25;
  constexpr std::size_t cells = std::size_t{side} * side;
  std::vector<std::size_t> ring(cells);
  std::vector<std::uint8_t> taken(cells);
  std::size_t tail = 0;
  std::size_t front = 3;
  Cell head{side / 2, side / 2};
  Heading heading = Heading::right;
  for (std::int64_t tick = 1; state.KeepRunning(); ++tick) {
    head = step(head, heading);
    taken[ring[tail]] = 0;
    if (std::min(head.x, head.y) < 0 || std::max(head.x, head.y) >= side ||
        std::exchange(taken[place_of(head, side)], 1) != 0) {
      state.SkipWithError("the snake crashed");
      break;
    }
    ring[front] = place_of(head, side);
    tail = (tail + 1) % ring.size();
    front = (front + 1) % ring.size();
    if (tick % ticks_per_turn == 0) heading = turn_after(tick);
    benchmark::ClobberMemory();
  }
}

/// The first five minutes of a run, with its inputs logged and its checkpoints taken.
void snake_tick(benchmark::State& state) {
  const Match fresh = steady_snake();
  while (state.KeepRunningBatch(five_minutes_of_ticks)) {
    Match match = fresh;
    if (!go_round(match, five_minutes_of_ticks)) state.SkipWithError("the snake crashed");
  }
}

/// Leads a snake over every cell of its board, lap after lap.
class Guide {
 public:
  explicit Guide(int side) : side_(side), head_{side / 2, side / 2} {
    snake::Cycle cycle(side, side);
    if (cycle.distance(head_, step(head_, Heading::left)) == 1) cycle.reverse();
    for (int place = 0; place < side * side; ++place) {
      const Cell cell{place % side, place / side};
      way_.push_back(*std::ranges::find_if(headings, [&](Heading heading) {
        return cycle.covers(step(cell, heading)) && cycle.distance(cell, step(cell, heading)) == 1;
      }));
    }
  }

  /// The turn that the next tick needs, if any.
  std::optional<Action> next() {
    const Heading before = std::exchange(heading_, way_[place_of(head_, side_)]);
    head_ = step(head_, heading_);
    return heading_ == before ? std::nullopt : std::optional(action_of(heading_));
  }

 private:
  int side_;
  Cell head_;
  Heading heading_ = Heading::right;
  std::vector<Heading> way_;
};

/// A run a day old, since no younger one could fill a large board, and checkpoints thin with age.
class GrownSnake {
 public:
  GrownSnake(int side, std::int64_t percent_full) {
    Guide guide(side);
    snake::Snake game({side, side, tick_ms, tick_ms, 0, 1, 1}, Seed::from_text("bench"));
    const Moment moment(limits::day_ms, nullptr);
    do {
      for (int tick = 0; tick < side; ++tick) {
        if (const auto turn = guide.next()) static_cast<void>(game.act(0, *turn, moment));
        game.tick(moment);
      }
    } while (!game.over() && game.outcome()[0].score * 100 < percent_full * side * side);
    while (std::ssize(turns) < five_minutes_of_ticks) turns.push_back(guide.next());

    // `make` is a plain function, so the game reaches it by way of a static.
    static std::optional<Game> handed_over;
    handed_over = Game(game);
    RunSpec spec = steady_snake().spec();
    descriptor_ = *spec.game;
    descriptor_.make = [](const RunSpec& /*spec*/) -> Result<Game> {
      return handed_over ? Result<Game>(*handed_over) : Failure{};
    };
    spec.game = &descriptor_;
    match = Match::start(spec);
    match->advance_to(limits::day_ms);
  }

  Result<Match> match = Failure{};
  std::vector<std::optional<Action>> turns;

 private:
  Descriptor descriptor_;
};

void snake_tick_by_size(benchmark::State& state) {
  static std::map<int, GrownSnake> grown;
  const auto side = static_cast<int>(state.range(0));
  const GrownSnake& start = grown.try_emplace(side, side, state.range(1)).first->second;
  while (state.KeepRunningBatch(five_minutes_of_ticks)) {
    state.PauseTiming();
    Match match = *start.match;
    state.ResumeTiming();
    for (const std::optional<Action>& turn : start.turns) {
      if (turn) static_cast<void>(match.act(0, *turn));
      match.advance_to(match.position().next_tick());
    }
    if (match.position().over()) state.SkipWithError("the run ended");
  }
}

// The library's macro keeps each in a global.
// NOLINTBEGIN(cppcoreguidelines-avoid-non-const-global-variables)
BENCHMARK(bare_ring_buffer)->Apply(median_of_five);
BENCHMARK(snake_tick)->Apply(median_of_five);
BENCHMARK(snake_tick_by_size)->Args({25, 0})->Args({200, 99})->Apply(median_of_five);
// NOLINTEND(cppcoreguidelines-avoid-non-const-global-variables)

}  // namespace
}  // namespace tickproof::bench
