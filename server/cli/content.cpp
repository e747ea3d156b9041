#include "server/cli/content.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "server/base/files.hpp"
#include "server/cli/commands.hpp"
#include "sim/core/fields.hpp"
#include "sim/core/json_writer.hpp"
#include "sim/core/limits.hpp"

namespace tickproof::cli {
namespace {

using Keys = std::span<const std::string_view>;

constexpr auto file_keys = std::to_array<std::string_view>(
    {"title", "how_to", "config", "ranges", "presets", "open_levels"});
constexpr auto range_keys = std::to_array<std::string_view>({"key", "label", "min", "max"});
constexpr auto preset_keys = std::to_array<std::string_view>(
    {"id", "title", "about", "config", "unranked", "group", "briefing", "remove"});

/// An id must be plain, since it goes into addresses, file names and the ids of boards.
bool is_plain_id(std::string_view id) {
  constexpr std::size_t longest = 40;
  return !id.empty() && id.size() <= longest && std::ranges::all_of(id, [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '-' || c == '_';
  });
}

std::string in_lower_case(std::string text) {
  for (char& c : text) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return text;
}

/// Items are matched by the first of their keys.
void merge_list(Json& items, std::span<const Json> changes, Keys keys, Fields& file) {
  std::set<std::string> seen;
  for (const Json& change : changes) {
    Fields fields(change, keys.front() == "id" ? "a preset" : "a range", "bad_content");
    fields.allow_only(keys);
    const std::string id = fields.text(keys.front());
    const bool removes = fields.flag("remove");
    if (!is_plain_id(id)) fields.fail(quote(id) + " must be up to 40 of a-z, 0-9, - and _");
    if (!seen.insert(id).second) fields.fail(quote(id) + " is there twice");
    const auto same =
        std::ranges::find_if(items, [&](const Json& item) { return item[keys.front()] == id; });
    if (removes && same == items.end()) fields.fail("there is no " + quote(id) + " to remove");
    if (fields.failed()) {
      file.fail(fields.failure().detail);
    } else if (removes) {
      items.erase(same);
    } else if (same == items.end()) {
      items.push_back(change);
    } else {
      same->update(change, true);
    }
  }
}

/// Drops the values that a changed key makes untrue, such as the par of a map. A player's own
/// config is treated the same way.
void forget_stale_values(Json& presets, std::span<const Json> changes, const Listing& listing) {
  for (const Json& change : changes) {
    if (!change.is_object() || !change.contains("config")) continue;
    for (Json& preset : presets) {
      if (preset["id"] != change.value("id", Json())) continue;
      for (const auto& [cause, effects] : listing.resets) {
        if (!change["config"].contains(cause)) continue;
        for (const std::string& effect : effects) preset["config"].erase(effect);
      }
    }
  }
}

Result<Listing> overlaid(const Listing& listing, const Json& overlay) {
  Fields file(overlay, "the file", "bad_content");
  file.allow_only(file_keys);
  Json document = Json::parse(listing.game->json);
  merge_list(document["ranges"], file.optional_list("ranges"), range_keys, file);
  forget_stale_values(document["presets"], file.optional_list("presets"), listing);
  merge_list(document["presets"], file.optional_list("presets"), preset_keys, file);
  if (file.failed()) return file.failure();

  for (const char* key : {"title", "how_to", "open_levels"}) {
    if (overlay.contains(key)) document[key] = overlay[key];
  }
  if (const Json* changes = file.find("config")) {
    // As a player's changes, so that a wrong key or type is refused. The file's own ranges follow.
    Listing unbounded = listing;
    unbounded.ranges.clear();
    const auto defaults = Config::from_json(*listing.game, document["config"]);
    const auto changed = defaults ? unbounded.configure({.config = *defaults}, changes) : defaults;
    if (!changed) return changed.error();
    document["config"] = changed->json();
  }
  return Listing::read(*listing.game, document);
}

/// Content such as a map is only checked by its game, as a run starts.
std::optional<Failure> try_presets(const Listing& listing) {
  for (const Preset& preset : listing.presets) {
    if (preset.generated) continue;
    const Result<Match> match = Choice{&listing, &preset}.start(nullptr, {});
    if (match) continue;
    return Failure{"bad_content", "preset " + quote(preset.id) + ": " + match.error().detail};
  }
  return std::nullopt;
}

std::optional<Failure> apply_file(Catalogue& catalogue, const std::filesystem::path& path) {
  const auto own = catalogue.find(in_lower_case(path.stem()));
  if (!own) return own.error();
  const Result<std::string> bytes = read_file(path, limits::replay_bytes);
  const Result<JsonDocument> overlay = bytes ? parse_json(*bytes) : bytes.error();
  if (!overlay) return overlay.error();
  Result<Listing> listing = overlaid(**own, **overlay);
  if (!listing) return listing.error();
  if (auto failure = try_presets(*listing)) return failure;
  catalogue.replace(std::move(*listing));
  return std::nullopt;
}

}  // namespace

std::optional<Failure> apply_content(Catalogue& catalogue, const std::string& folder) {
  std::error_code error;
  std::map<std::string, std::filesystem::path> files;
  for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
    const std::filesystem::path& path = entry.path();
    const std::string name = in_lower_case(path.filename());
    // Editors and macOS leave hidden files about.
    if (name.starts_with('.')) continue;
    if (name.ends_with(".json")) {
      const auto [first, is_new] = files.emplace(name, path);
      if (is_new) continue;
      return Failure{"bad_content",
                     path.string() + " and " + first->second.string() + " are for one game"};
    }
    if (name.find(".json") != std::string::npos || catalogue.find(name.substr(0, name.find('.')))) {
      complain("warning: " + quote(path.filename().string()) +
               " in --content is not read, since its name does not end in .json");
    }
  }
  if (error || files.empty()) {
    return Failure{"bad_content", "--content " + quote(folder) + ": " +
                                      (error ? error.message() : "it has no file GAME.json")};
  }
  for (const auto& [name, path] : files) {
    if (const auto failure = apply_file(catalogue, path)) {
      return Failure{"bad_content", path.string() + ": " + failure->detail};
    }
  }
  return std::nullopt;
}

}  // namespace tickproof::cli
