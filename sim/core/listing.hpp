#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/core/descriptor.hpp"

namespace tickproof {

/// The values that are on offer for one setting.
struct OfferedRange {
  std::string key;
  std::string label;
  Range range;
};

/// A named config that players can choose, such as a difficulty or a level.
struct Preset {
  std::string id;
  std::string title;
  std::string about;
  Config config;
  /// False if no run of it goes on a board, so that pages can say so beforehand.
  bool ranked = true;
  /// Whether the config leaves its content to the game's generator.
  bool generated = false;
  /// The group of levels that the preset belongs to. A preset without one is not a level.
  std::optional<std::string> group = std::nullopt;
  std::vector<std::string> briefing;
};

/// A game as it is on offer: its descriptor, and what its `<id>.json` says.
struct Listing {
  /// Reads the descriptor's JSON, and fails with `bad_content` where it does not fit the rules.
  static Result<Listing> load(const Descriptor& game);
  /// Like `load`, but reads `document` instead. Its failures do not name a file.
  static Result<Listing> read(const Descriptor& game, const Json& document);

  /// Finds a preset, or the first if `id` is empty. Fails with `unknown_preset`.
  [[nodiscard]] Result<const Preset*> preset(const std::optional<std::string>& id) const;
  /// The preset with some values changed, or as it is if `changes` is null. Fails with
  /// `bad_config`, naming the key and what it may hold.
  [[nodiscard]] Result<Config> configure(const Preset& preset, const Json* changes) const;

  const Descriptor* game = nullptr;
  std::string title;
  std::string how_to;
  std::vector<OfferedRange> ranges;
  std::vector<Preset> presets;
  /// In a game of levels, how many unsolved ones are open at a time.
  std::optional<std::int64_t> open_levels = std::nullopt;
  /// For each config key, the keys that become null when it is changed. For example, a new map
  /// clears the par.
  std::map<std::string, std::vector<std::string>> resets;
  /// The config keys that only a preset may change.
  std::vector<std::string> fixed;
  /// In a scripted game, the SHA-256 of its `draw.js`, if it has one.
  std::optional<std::string> drawing = std::nullopt;
  /// Whether the server takes up each edit of the game's files, so that its page should too.
  bool reloads = false;
};

}  // namespace tickproof
