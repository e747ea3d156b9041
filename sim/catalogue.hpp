#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "sim/core/listing.hpp"
#include "sim/core/match.hpp"

namespace tickproof {

/// The games that ship with Tickproof.
std::vector<const Descriptor*> builtin_games();

/// A game and one of its presets, from which runs can be started.
struct Choice {
  /// Builds a spec under the newest rules, with `changes` applied as in `Listing::configure`.
  /// Content that the game's generator makes is still null.
  [[nodiscard]] Result<RunSpec> outline(const Json* changes, const Seed& seed) const;
  /// Like `outline`, but also runs the generator if the config needs it.
  [[nodiscard]] Result<RunSpec> spec(const Json* changes, const Seed& seed) const;
  [[nodiscard]] Result<Match> start(const Json* changes, const Seed& seed) const;

  const Listing* listing = nullptr;
  const Preset* preset = nullptr;
};

/// The games that a program offers, looked up by id. Code outside `sim/` reaches games only through
/// this class.
class Catalogue {
 public:
  static Result<Catalogue> load(const std::vector<const Descriptor*>& games);

  /// Replaces the offered listing of the same game, if there is one.
  void replace(Listing listing);
  /// Withdraws every game but those in `ids`, and puts them in that order. Fails with
  /// `unknown_game`.
  std::optional<Failure> offer_only(const std::vector<std::string>& ids);

  /// Finds a game that is on offer. Fails with `unknown_game`.
  [[nodiscard]] Result<const Listing*> find(std::string_view id) const;
  /// Like `find`, but includes withdrawn games, whose runs must still verify and play back.
  [[nodiscard]] Result<const Listing*> find_any(std::string_view id) const;
  /// Finds a game and a preset, which defaults to the first. Fails with `unknown_game` or
  /// `unknown_preset`.
  [[nodiscard]] Result<Choice> choose(std::string_view game,
                                      const std::optional<std::string>& preset) const;
  [[nodiscard]] std::span<const Listing> listings() const { return listings_; }

 private:
  std::vector<Listing> listings_;
  std::vector<Listing> withdrawn_;
};

}  // namespace tickproof
