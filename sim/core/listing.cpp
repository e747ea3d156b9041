#include "sim/core/listing.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "sim/core/fields.hpp"
#include "sim/core/generator.hpp"
#include "sim/core/hex.hpp"
#include "sim/core/names.hpp"

namespace tickproof {
namespace {

bool is_colour(const Json& value) {
  if (!value.is_string()) return false;
  const std::string_view text = value.get_ref<const std::string&>();
  std::array<std::uint8_t, 3> channels{};
  return text.starts_with('#') && from_hex(text.substr(1), channels);
}

/// Describes what `changed` should have been, or returns nothing if it may replace `current`.
std::optional<std::string> misfit(const Json& current, const Json& changed) {
  if (current.is_null()) return std::nullopt;  // Null marks content, which the game checks.
  if (is_colour(current) && !is_colour(changed)) return "a colour such as " + dump_json(current);
  if (std::string_view(current.type_name()) == changed.type_name()) return std::nullopt;
  return "of type " + std::string(current.type_name());
}

/// Objects change key by key, so that one colour of a palette can be set alone.
void apply_changes(Json& values, const Json& changes, const std::string& path, Fields& report) {
  for (const auto& [key, changed] : changes.items()) {
    const auto current = values.find(key);
    if (current == values.end()) {
      const auto key_of = [](const auto& member) { return member.first; };
      report.fail("there is no config key " + quote(path + key) + "; choose from " +
                  list_names(values.get_ref<const Json::object_t&>(), key_of));
    } else if (const auto expected = misfit(*current, changed)) {
      report.fail(must_be(path + key, *expected, changed));
    } else if (current->is_object()) {
      apply_changes(*current, changed, path + key + ".", report);
    } else {
      *current = changed;
    }
  }
}

/// Clears the keys that the changes invalidate. This runs first, so the changes can set them again.
void apply_resets(const Listing& listing, Json& values, const Json& changes) {
  for (const auto& [cause, effects] : listing.resets) {
    if (!changes.contains(cause)) continue;
    for (const std::string& effect : effects) values[effect] = nullptr;
  }
  // A content key may be set to null explicitly. The game decides what that means.
  for (const std::string_view key : listing.game->content_keys) {
    if (changes.contains(key) && changes[key].is_null()) values[key] = nullptr;
  }
}

Result<Config> changed_config(const Listing& listing, Json values, const Json& changes) {
  Fields report(changes, "config", "bad_config");
  for (const OfferedRange& offered : listing.ranges) {
    report.optional_integer(offered.key, offered.range);
  }
  if (report.failed()) return report.failure();
  apply_resets(listing, values, changes);
  apply_changes(values, changes, "", report);
  if (report.failed()) return report.failure();
  return Config::from_json(*listing.game, values);
}

void read_ranges(Fields& file, Listing& listing) {
  const std::vector<Setting>& settings = listing.game->settings;
  for (const Json& item : file.list("ranges")) {
    Fields fields(item, "a range", "bad_content");
    const std::string key = fields.text("key");
    const auto setting = std::ranges::find(settings, key, &Setting::key);
    if (setting == settings.end()) {
      fields.fail("the rules have no such setting");
    } else {
      const std::int64_t min = fields.integer("min", setting->bounds);
      const std::int64_t max = fields.integer("max", {min, setting->bounds.max});
      listing.ranges.push_back({key, fields.text("label"), {min, max}});
    }
    if (fields.failed()) file.fail("range " + quote(key) + ": " + fields.failure().detail);
  }
  for (const Setting& setting : settings) {
    if (std::ranges::count(listing.ranges, setting.key, &OfferedRange::key) != 1) {
      file.fail("the setting " + quote(setting.key) + " needs exactly one range");
    }
  }
}

std::vector<std::string> texts_in(Fields& fields, std::string_view key) {
  std::vector<std::string> texts;
  for (const Json& item : fields.optional_list(key)) {
    if (item.is_string()) {
      texts.push_back(item.get<std::string>());
    } else {
      fields.fail(must_be(key, "a list of text", item));
    }
  }
  return texts;
}

void read_resets(Fields& file, Listing& listing) {
  for (const Json& item : file.optional_list("resets")) {
    Fields fields(item, "a reset", "bad_content");
    const std::string cause = fields.text("changing");
    listing.resets[cause] = texts_in(fields, "clears");
    if (fields.failed()) file.fail(fields.failure().detail);
  }
}

Preset read_preset(Fields& fields, const Descriptor& game, const Config& config) {
  const bool generated = awaits_generator(game, config);
  return {.id = fields.text("id"),
          .title = fields.text("title"),
          .about = fields.text("about"),
          .config = config,
          .ranked = !fields.flag("unranked") && !generated,
          .generated = generated,
          .group = fields.optional_text("group"),
          .briefing = texts_in(fields, "briefing")};
}

void read_presets(Fields& file, const Json& defaults, Listing& listing) {
  for (const Json& item : file.list("presets")) {
    Fields fields(item, "a preset", "bad_content");
    const std::string id = fields.text("id");
    if (std::ranges::count(listing.presets, id, &Preset::id) > 0) fields.fail("its id is taken");
    if (const Json* changes = fields.require("config")) {
      if (auto config = changed_config(listing, defaults, *changes)) {
        listing.presets.push_back(read_preset(fields, *listing.game, *config));
      } else {
        fields.fail(config.error().detail);
      }
    }
    if (fields.failed()) file.fail("preset " + quote(id) + ": " + fields.failure().detail);
  }
  if (listing.presets.empty()) file.fail("there must be at least one preset");
}

}  // namespace

Result<Listing> Listing::load(const Descriptor& game) {
  const auto in_file = [&](const Failure& failure) {
    return Failure{"bad_content", std::string(game.id) + ".json: " + failure.detail};
  };
  if (game.json.empty()) {
    return in_file(
        {"", "the descriptor has no such file; check the path that it gives content_of"});
  }
  const auto document = parse_json(game.json);
  if (!document) return in_file(document.error());

  Result<Listing> listing = read(game, **document);
  if (!listing) return in_file(listing.error());
  return listing;
}

Result<Listing> Listing::read(const Descriptor& game, const Json& document) {
  Fields file(document, "the file", "bad_content");
  Listing listing{&game, file.text("title"), file.text("how_to"), {}, {}};
  listing.open_levels = file.optional_integer("open_levels", {1, limits::json_integer});
  read_ranges(file, listing);
  read_resets(file, listing);
  const Json* defaults = file.require("config");
  if (file.failed()) return file.failure();

  // Applying the defaults as changes checks them against the offered ranges.
  const auto base = changed_config(listing, *defaults, *defaults);
  if (!base) return base.error();
  read_presets(file, base->json(), listing);
  if (file.failed()) return file.failure();
  return listing;
}

Result<const Preset*> Listing::preset(const std::optional<std::string>& id) const {
  if (!id) return &presets.front();
  const auto found = std::ranges::find(presets, *id, &Preset::id);
  if (found != presets.end()) return &*found;
  return Failure{"unknown_preset", std::string(game->id) + " has no preset " + quote(*id) +
                                       "; choose from " + list_names(presets, &Preset::id)};
}

Result<Config> Listing::configure(const Preset& preset, const Json* changes) const {
  if (changes == nullptr) return preset.config;
  for (const std::string& key : fixed) {
    if (!changes->contains(key) || (*changes)[key] == preset.config.json()[key]) continue;
    return Failure{"bad_config",
                   "only a preset can change " + quote(key) + ", since the game gives it no range"};
  }
  return changed_config(*this, preset.config.json(), *changes);
}

}  // namespace tickproof
