#include <benchmark/benchmark.h>

#include <algorithm>
#include <chrono>

#include "sim/catalogue.hpp"
#include "sim/games/deniable/generator.hpp"
#include "sim/games/deniable/settings.hpp"
#include "sim/games/deniable/solver.hpp"

namespace tickproof::deniable {
namespace {

std::vector<Preset> levels() {
  const Catalogue catalogue = *Catalogue::load(builtin_games());
  std::vector<Preset> presets = (*catalogue.find("deniable"))->presets;
  std::erase_if(presets, [](const Preset& preset) { return !preset.group; });
  return presets;
}

void solve_level(benchmark::State& state) {
  const Preset level = levels().at(static_cast<std::size_t>(state.range(0)));
  const Map map = Settings::read(level.config)->map;
  std::size_t positions = 0;
  while (state.KeepRunning()) positions = solve(map).positions;
  state.SetLabel(level.id + ", " + std::to_string(positions) + " positions");
}

/// One map for each of the seeds "0" to "199".
void generate_map(benchmark::State& state) {
  int seed = 0;
  int as_briefed = 0;
  std::vector<double> times_ms;
  while (state.KeepRunning()) {
    const auto start = std::chrono::steady_clock::now();
    const Seed own = Seed::from_text(std::to_string(seed++));
    as_briefed += generate(own, static_cast<int>(state.range(0))).as_briefed ? 1 : 0;
    const std::chrono::duration<double, std::milli> spent =
        std::chrono::steady_clock::now() - start;
    times_ms.push_back(spent.count());
  }
  std::ranges::sort(times_ms);
  state.counters["as_briefed"] = as_briefed;
  state.counters["median_ms"] = times_ms[times_ms.size() / 2];
  state.counters["worst_ms"] = times_ms.back();
}

void each_level(benchmark::internal::Benchmark* runs) {
  runs->DenseRange(0, std::ssize(levels()) - 1);
}

// NOLINTBEGIN(cppcoreguidelines-avoid-non-const-global-variables)
BENCHMARK(solve_level)->Apply(each_level)->Unit(benchmark::kMillisecond);
BENCHMARK(generate_map)->DenseRange(1, hardest)->Iterations(200)->Unit(benchmark::kMillisecond);
// NOLINTEND(cppcoreguidelines-avoid-non-const-global-variables)

}  // namespace
}  // namespace tickproof::deniable
