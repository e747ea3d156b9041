#include "sim/games/deniable/lab.hpp"

#include "sim/games/deniable/settings.hpp"
#include "sim/games/deniable/solver.hpp"

namespace tickproof::deniable {
namespace {

constexpr auto verdict_names =
    std::to_array<std::string_view>({"solved", "unsolvable", "over_budget"});

/// Solves the map, writes the result into an open JSON object, and adds a row to the table.
void report(const std::string& rules, const Map& map, Tricks tricks, const Stopwatch& stopwatch,
            JsonWriter& json, Table& table) {
  const std::int64_t start = stopwatch();
  const Solution solution = solve(map, tricks);
  const std::int64_t solve_ns = stopwatch() - start;

  const std::string_view verdict = verdict_names[static_cast<std::size_t>(solution.verdict)];
  std::string letters;
  json.field("verdict", verdict).key("moves").begin_array();
  for (const Heading dir : solution.moves) {
    json.value(name_of(dir));
    letters += name_of(dir).front();
  }
  json.end_array().field("positions", solution.positions).field("solve_ns", solve_ns);
  table.rows.push_back(
      {rules, solution.solved() ? std::to_string(letters.size()) : std::string(verdict),
       std::to_string(solution.positions), decimal(solve_ns / 10'000, 2), letters});
}

Result<Findings> run(const Experiment& experiment) {
  const Result<Settings> settings = Settings::read(experiment.spec.config);
  if (!settings) return settings.error();
  const Map& map = settings->map;

  Table picture{"The map", {""}};
  for (const std::string& row : map.rows()) picture.rows.push_back({row});
  Table table{"Its shortest solution", {"rules", "moves", "positions", "ms", "by their initials"}};

  JsonWriter json;
  json.begin_object().field("map", map.rows()).field("budget", budget_for(map));
  report("all", map, {}, experiment.stopwatch, json, table);
  json.key("without").begin_object();
  for (std::size_t i = 0; i < trick_names.size(); ++i) {
    json.key(trick_names[i]).begin_object();
    report("without " + std::string(trick_names[i]), map, Tricks().without(static_cast<Trick>(i)),
           experiment.stopwatch, json, table);
    json.end_object();
  }
  return Findings{{picture, table}, json.end_object().end_object().take()};
}

}  // namespace

const Lab& lab() {
  static const Lab map_lab{
      .title = "Map lab",
      .about = "Solve a map, and again with each trick switched off, to see which it needs.",
      .slow = true,
      .run = run,
  };
  return map_lab;
}

}  // namespace tickproof::deniable
