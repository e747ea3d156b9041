#include "replays/replay.hpp"

#include "sim/core/hex.hpp"
#include "sim/core/notation.hpp"

namespace tickproof {

Replay record(const Match& match) {
  const Position& last = match.position();
  return {
      .spec = match.spec(),
      .inputs = match.inputs(),
      .pauses = match.pauses(),
      .end = last.now(),
      .scores = scores_of(last.outcome()),
      .digest = last.digest(),
      .checkpoints = match.checkpoints(),
  };
}

std::string write_replay(const Replay& replay) {
  const RunSpec& spec = replay.spec;
  JsonWriter json;
  json.begin_object().field("format", replay_format);
  json.field("game", spec.game->id).field("rules", spec.rules);
  json.key("config").raw(spec.config.text()).field("seed", spec.seed.hex());
  if (spec.setup) json.key("setup").raw(dump_json(*spec.setup));
  write_inputs(json.key("inputs"), *spec.game, replay.inputs);
  if (!replay.pauses.empty()) json.field("pauses", replay.pauses);
  json.field("end", replay.end).field("scores", replay.scores);
  if (replay.digest) json.field("digest", to_hex(*replay.digest));
  json.key("checkpoints").begin_array();
  for (const Checkpoint& checkpoint : replay.checkpoints) {
    json.begin_array().value(checkpoint.t).value(to_hex(checkpoint.digest)).end_array();
  }
  return json.end_array().end_object().take();
}

}  // namespace tickproof
