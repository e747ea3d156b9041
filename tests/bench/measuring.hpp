#pragma once

#include <benchmark/benchmark.h>

#include <array>

#include "sim/catalogue.hpp"
#include "sim/core/match.hpp"
#include "sim/parts/heading.hpp"
#include "sim/parts/shorthand.hpp"

/// What the benchmarks of the simulation share.
namespace tickproof::bench {

inline constexpr Millis tick_ms = 60;
inline constexpr std::int64_t ticks_per_turn = 8;
inline constexpr std::int64_t five_minutes_of_ticks = 5000;

inline const Catalogue& catalogue() {
  static const Catalogue games = *Catalogue::load(builtin_games());
  return games;
}

inline Match steady_snake() {
  const JsonDocument config = *parse_json(R"({"tick_ms":60})");
  return *catalogue().choose("snake", std::nullopt)->start(config.get(), Seed::from_text("bench"));
}

/// The turn that follows this tick, for a snake that goes round a square.
inline Heading turn_after(std::int64_t tick) {
  constexpr std::array clockwise{Heading::right, Heading::down, Heading::left, Heading::up};
  return clockwise[static_cast<std::size_t>(tick / ticks_per_turn) % clockwise.size()];
}

/// One call for each tick, as a room makes them. False if the snake did not last.
inline bool go_round(Match& match, std::int64_t ticks) {
  for (std::int64_t tick = 1; tick <= ticks; ++tick) {
    match.advance_to(tick * tick_ms);
    if (tick % ticks_per_turn == 0 && match.act(0, action_of(turn_after(tick)))) return false;
  }
  return !match.position().over();
}

inline void median_of_five(benchmark::internal::Benchmark* benchmark) {
  benchmark->MinTime(0.2)->Repetitions(5)->ReportAggregatesOnly();
}

}  // namespace tickproof::bench
