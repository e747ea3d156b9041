#include <nlohmann/json.hpp>

#include "replays/verifier.hpp"
#include "tests/bench/measuring.hpp"

/// From the bytes of a Snake replay of so many minutes to its verdict, beside a parse that keeps
/// nothing.
namespace tickproof::bench {
namespace {

std::string replay_of(std::int64_t minutes) {
  Match match = steady_snake();
  return go_round(match, minutes * five_minutes_of_ticks / 5) ? write_replay(record(match)) : "";
}

void idle_sax_parse(benchmark::State& state) {
  const std::string bytes = replay_of(state.range());
  // This is `sax_parse`, with the library's own handler that does nothing.
  while (state.KeepRunning()) {
    if (!Json::accept(std::string_view(bytes))) state.SkipWithError("it is not JSON");
  }
}

void verify_from_bytes(benchmark::State& state) {
  const std::string bytes = replay_of(state.range());
  while (state.KeepRunning()) {
    if (!verify(catalogue(), bytes)) state.SkipWithError("it does not verify");
  }
}

// The library's macro keeps each in a global.
// NOLINTBEGIN(cppcoreguidelines-avoid-non-const-global-variables)
BENCHMARK(idle_sax_parse)->Arg(5)->Apply(median_of_five);
BENCHMARK(verify_from_bytes)->Arg(5)->Arg(50)->Apply(median_of_five);
// NOLINTEND(cppcoreguidelines-avoid-non-const-global-variables)

}  // namespace
}  // namespace tickproof::bench
