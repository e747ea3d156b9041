#include "protocol/records.hpp"

#include <fmt/chrono.h>

#include "sim/core/json_writer.hpp"

namespace tickproof {

void write_player(JsonWriter& json, const Player& player) {
  json.begin_object().field("id", player.id).field("name", player.name).end_object();
}

void write_card(JsonWriter& json, const RunCard& card) {
  json.field("commitment", card.commitment).field("kind", card.kind);
  json.field("game", card.game).field("preset", card.preset).field("rules", card.rules);
  json.key("config").raw(card.config);
}

std::string rfc3339(WallTime time) {
  return fmt::format("{:%Y-%m-%dT%H:%M:%S}.{:03}Z", fmt::gmtime(time / 1000), time % 1000);
}

}  // namespace tickproof
