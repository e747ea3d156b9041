#include <nlohmann/json.hpp>

#include "sim/games/deniable/solver.hpp"
#include "tests/fuzz/harness.hpp"

namespace tickproof::fuzz {
namespace {

void require_that_it_solves(Match match, const deniable::Solution& solution) {
  for (const Heading dir : solution.moves) {
    require(!match.act(0, {static_cast<std::uint8_t>(dir)}), "the solver's move is accepted");
  }
  require(match.position().outcome()[0].ranked, "the solver's way wins");
}

}  // namespace

/// Takes a map of Deniable, a row to a line.
void take(std::string_view bytes) {
  deniable::Rows rows;
  for (std::string_view rest = bytes; !rest.empty();) {
    rows.emplace_back(rest.substr(0, rest.find('\n')));
    rest.remove_prefix(std::min(rest.size(), rows.back().size() + 1));
  }
  const Result<deniable::Map> map = deniable::Map::read(rows);
  if (!map) {
    require_clear(map.error());
    return;
  }
  const Json changes{{"map", rows}};
  const Result<Match> match = catalogue().choose("deniable", std::nullopt)->start(&changes, {});
  require(static_cast<bool>(match), "a map that is read can be played");
  play_a_little(*match, Seed::from_text(bytes).hex());
  if (const deniable::Solution solution = solve(*map, {}, 2000); solution.solved()) {
    require_that_it_solves(*match, solution);
  }
}

}  // namespace tickproof::fuzz
