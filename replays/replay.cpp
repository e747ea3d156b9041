#include "replays/replay.hpp"

#include "sim/core/hex.hpp"
#include "sim/core/notation.hpp"

namespace tickproof {

Replay record(const Match& match) {
  const Position& last = match.position();
  // This comes first, since taking it can meet a fault.
  const Digest digest = last.digest();
  return {
      .spec = match.spec(),
      .inputs = match.inputs(),
      .pauses = match.pauses(),
      .end = last.now(),
      .scores = scores_of(last.outcome()),
      .digest = digest,
      .checkpoints = match.checkpoints(),
      .fault = last.fault().empty() ? std::nullopt : std::optional<std::string>(last.fault()),
  };
}

std::optional<std::string_view> written_inputs(std::string_view replay) {
  // Nothing after the list holds free text, and the list itself has only numbers and verbs.
  constexpr std::string_view key = R"("inputs":)";
  const std::size_t at = replay.rfind(key);
  if (at == std::string_view::npos) return std::nullopt;
  const std::string_view rest = replay.substr(at + key.size());
  const std::size_t last_two = rest.starts_with("[]") ? 0 : rest.find("]]");
  if (last_two == std::string_view::npos) return std::nullopt;
  return rest.substr(0, last_two + 2);
}

void write_script(JsonWriter& json, std::string_view script) {
  if (!script.empty()) json.field("script", script);
}

std::string write_replay(const Replay& replay) {
  const RunSpec& spec = replay.spec;
  JsonWriter json;
  json.begin_object().field("format", replay_format);
  json.field("game", spec.game->id).field("rules", spec.rules);
  write_script(json, spec.game->script);
  if (replay.fault) json.field("fault", replay.fault);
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
