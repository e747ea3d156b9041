#pragma once

#include "replays/replay.hpp"
#include "tests/support/test_server.hpp"

namespace tickproof::test {

/// The bot's replay on the config of a `started` message or a ticket.
inline Json solution_to(const Json& start) {
  RunSpec spec = spec_of("deniable", start.value("seed", ""));
  spec.config = value_of(Config::from_json(*spec.game, start["config"]));
  return Json::parse(write_replay(record(played_by_bots(spec))));
}

/// Plays those actions and then a shortest solution from the start. Gives `ended`.
inline Json solve_live(Client& client, const Json& started,
                       const std::vector<std::string>& first = {}) {
  for (const std::string& verb : first) client.input(Json::array({verb}));
  Json heard;
  const Json replay = solution_to(started);
  for (const Json& input : replay["inputs"]) heard = client.input(Json::array({input[2]}));
  return only(heard, "ended");
}

}  // namespace tickproof::test
