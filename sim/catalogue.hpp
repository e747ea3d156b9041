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

/// The versions of scripted games that a program can play, whether or not it offers them.
class ScriptSource {
 public:
  virtual ~ScriptSource() = default;
  /// Fails with `unknown_script`.
  [[nodiscard]] virtual Result<const Listing*> with_hash(std::string_view hash) const = 0;
  /// The version of that game that was served last, or null.
  [[nodiscard]] virtual const Listing* newest_of(std::string_view id) const = 0;
};

Failure unknown_script(std::string_view hash);

/// The games that a program offers, looked up by id. Code outside `sim/` reaches games only through
/// this class.
class Catalogue {
 public:
  static Result<Catalogue> load(const std::vector<const Descriptor*>& games);

  /// Offers one more game, ahead of the built-in ones. Fails with `bad_content` if its id is taken.
  std::optional<Failure> add(Listing listing);
  /// The source must outlive the catalogue.
  void take_scripts_from(const ScriptSource& scripts) { scripts_ = &scripts; }
  /// Replaces the offered listing of the same game, if there is one.
  void replace(Listing listing);
  /// Withdraws every game but those in `ids`, and puts them in that order. Fails with
  /// `unknown_game`.
  std::optional<Failure> offer_only(const std::vector<std::string>& ids);

  /// Finds a game that is on offer. Fails with `unknown_game`.
  [[nodiscard]] Result<const Listing*> find(std::string_view id) const;
  /// Like `find`, but includes withdrawn games, whose runs must still verify and play back.
  [[nodiscard]] Result<const Listing*> find_any(std::string_view id) const;
  /// Finds the version of a game that a record names, where `script` is empty for a game in C++.
  /// Fails with `unknown_game` or `unknown_script`.
  [[nodiscard]] Result<const Listing*> find_version(std::string_view id,
                                                    std::string_view script) const;
  /// Finds a game and a preset, which defaults to the first. Fails with `unknown_game` or
  /// `unknown_preset`.
  [[nodiscard]] Result<Choice> choose(std::string_view game,
                                      const std::optional<std::string>& preset) const;
  [[nodiscard]] std::span<const Listing> listings() const { return listings_; }

 private:
  std::vector<Listing> listings_;
  std::vector<Listing> withdrawn_;
  const ScriptSource* scripts_ = nullptr;
};

}  // namespace tickproof
