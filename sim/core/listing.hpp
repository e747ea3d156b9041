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

struct Preset {
  std::string id;
  std::string title;
  std::string about;
  Config config;
  /// False if no run of it goes on a board, so that pages can say so beforehand.
  bool ranked = true;
  /// Its config leaves the content to the game's generator.
  bool generated = false;
  /// A preset that has one is a level.
  std::optional<std::string> group = std::nullopt;
  std::vector<std::string> briefing;
};

/// A game as it is on offer: its descriptor, and what its `<id>.json` says.
struct Listing {
  /// Reads the descriptor's JSON, and fails with `bad_content` where it does not fit the rules.
  static Result<Listing> load(const Descriptor& game);
  /// The same from another document, with failures that name no file.
  static Result<Listing> read(const Descriptor& game, const Json& document);

  /// The first preset if none is named. Fails with `unknown_preset`.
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
  /// For each config key, the keys that giving it makes untrue, and sets to null.
  std::map<std::string, std::vector<std::string>> resets;
};

}  // namespace tickproof
