#include "protocol/game_documents.hpp"

#include <algorithm>
#include <array>

#include "replays/replay.hpp"

namespace tickproof::document {
namespace {

/// A list of objects, whose members `write_members` writes.
template <class Item, class Write>
void write_objects(JsonWriter& json, const std::vector<Item>& items, Write write_members) {
  json.begin_array();
  for (const Item& item : items) {
    json.begin_object();
    write_members(item);
    json.end_object();
  }
  json.end_array();
}

void write_offer(JsonWriter& json, const Listing& listing) {
  json.field("default_preset", listing.presets.front().id).key("levels");
  if (listing.open_levels) {
    json.begin_object().field("open", listing.open_levels).end_object();
  } else {
    json.null();
  }
  write_objects(json.key("presets"), listing.presets, [&](const Preset& preset) {
    json.field("id", preset.id).field("title", preset.title).field("about", preset.about);
    json.field("ranked", preset.ranked).field("generated", preset.generated);
    json.field("group", preset.group)
        .field("briefing", preset.briefing)
        .key("config")
        .raw(preset.config.text());
  });
  write_objects(json.key("ranges"), listing.ranges, [&](const OfferedRange& offered) {
    json.field("key", offered.key).field("label", offered.label);
    json.field("min", offered.range.min).field("max", offered.range.max);
  });
}

void write_abilities(JsonWriter& json, const Descriptor& game) {
  const auto hint = std::ranges::find_if(game.verbs, &Verb::hint);
  json.field("hint", hint != game.verbs.end() ? std::optional(hint->name) : std::nullopt);
  json.field("rivals", game.rivals != nullptr).field("duels", game.duels != nullptr).key("lab");
  if (game.lab == nullptr) {
    json.null();
    return;
  }
  const Lab& lab = *game.lab;
  json.begin_object().field("title", lab.title).field("about", lab.about).field("slow", lab.slow);
  write_objects(json.key("options"), lab.options, [&](const LabOption& option) {
    json.field("name", option.name).field("default", option.fallback);
    json.field("min", option.range.min).field("max", option.range.max).field("about", option.about);
  });
  json.end_object();
}

void write_vocabulary(JsonWriter& json, const Descriptor& game) {
  write_objects(json.key("verbs"), game.verbs, [&](const Verb& verb) {
    write_objects(json.field("name", verb.name).key("args"), verb.args, [&](const Argument& arg) {
      json.field("name", arg.name).field("min", arg.range.min).field("max", arg.range.max);
    });
    json.field("about", verb.about);
  });
  write_objects(json.key("events"), game.events, [&](const EventKind& event) {
    json.field("name", event.name).field("args", event.args).field("about", event.about);
  });
  write_objects(json.key("view"), game.view, [&](const ViewField& field) {
    json.field("name", field.name).field("about", field.about);
  });
}

void write_level(JsonWriter& json, const LevelProgress& level) {
  json.field("preset", level.preset).field("solved", level.solved).field("open", level.open);
  json.field("score", level.score).key("best");
  if (!level.best) {
    json.null();
    return;
  }
  json.begin_object().field("rank", level.best->rank).field("size", level.best->board_size);
  write_entry(json, level.best->best);
  json.end_object();
}

}  // namespace

void write_measure(JsonWriter& json, const Measure& measure) {
  json.field("name", measure.name).field("unit", measure.unit).field("scale", measure.scale);
  json.field("better", measure.better == Better::higher ? "higher" : "lower");
}

std::string game(const Listing& listing) {
  const Descriptor& game = *listing.game;
  JsonWriter json;
  json.begin_object().field("id", game.id).field("title", listing.title);
  json.field("how_to", listing.how_to).field("rules", game.rules).field("seats", game.seats);
  json.field("real_time", game.real_time).field("plays_out", game.plays_out);
  constexpr std::array<std::string_view, 3> clock_rules{"untimed", "pauses", "runs_on"};
  json.field("clock", clock_rules.at(static_cast<std::size_t>(game.clock)));
  json.field("secret", game.secret).field("fresh_seeds_only", game.fresh_seeds_only);
  write_abilities(json, game);
  write_measure(json.key("score").begin_object(), game.score);
  write_objects(json.end_object().key("tiebreaks"), game.tiebreaks,
                [&](const Measure& measure) { write_measure(json, measure); });
  write_offer(json, listing);
  write_vocabulary(json, game);
  return json.end_object().take();
}

std::string games(const Catalogue& catalogue) {
  JsonWriter json;
  json.begin_object().key("games").begin_array();
  for (const Listing& listing : catalogue.listings()) json.raw(game(listing));
  return json.end_array().end_object().take();
}

std::string levels(std::string_view game, const std::vector<LevelProgress>& levels) {
  JsonWriter json;
  write_objects(json.begin_object().field("game", game).key("levels"), levels,
                [&](const LevelProgress& level) { write_level(json, level); });
  return json.end_object().take();
}

std::string duel(const Duel& duel) {
  const RunSpec& spec = duel.match.spec();
  const DuelResult& result = duel.result;
  JsonWriter json;
  json.begin_object().field("game", spec.game->id).field("seed", spec.seed.hex());
  json.field("winner", result.winner).field("decided_by", result.decided_by);
  json.field("scores", std::vector{result.scores[0], result.scores[1]});
  json.field("unit", spec.game->duels->unit).key("detail").raw(result.detail);
  return json.key("replay").raw(write_replay(record(duel.match))).end_object().take();
}

std::string findings(const RunSpec& spec, const Findings& findings) {
  JsonWriter json;
  json.begin_object().field("game", spec.game->id).field("seed", spec.seed.hex());
  write_objects(json.field("holds", findings.holds).key("tables"), findings.tables,
                [&](const Table& table) {
                  json.field("title", table.title).field("headings", table.headings);
                  json.field("rows", table.rows);
                });
  return json.key("data").raw(findings.data).end_object().take();
}

}  // namespace tickproof::document
