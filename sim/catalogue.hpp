#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "sim/core/listing.hpp"
#include "sim/core/match.hpp"

namespace tickproof {

/// The games that ship with Tickproof.
std::vector<const Descriptor*> builtin_games();

/// A game and one of its presets.
struct Choice {
  /// Under the newest rules. `changes` are as `Listing::configure` takes them. What is left to a
  /// generator is not made yet.
  [[nodiscard]] Result<RunSpec> outline(const Json* changes, const Seed& seed) const;
  /// The outline, filled in.
  [[nodiscard]] Result<RunSpec> spec(const Json* changes, const Seed& seed) const;
  [[nodiscard]] Result<Match> start(const Json* changes, const Seed& seed) const;

  const Listing* listing = nullptr;
  const Preset* preset = nullptr;
};

/// The games that a program offers. Nothing outside `sim/` knows one by name.
class Catalogue {
 public:
  static Result<Catalogue> load(const std::vector<const Descriptor*>& games);

  /// In place of that game's listing.
  void replace(Listing listing);
  /// Withdraws all but these, and puts them in this order. Fails with `unknown_game`.
  std::optional<Failure> offer_only(const std::vector<std::string>& ids);

  /// Fails with `unknown_game`.
  [[nodiscard]] Result<const Listing*> find(std::string_view id) const;
  /// Among the withdrawn games too, whose runs still verify and play back.
  [[nodiscard]] Result<const Listing*> find_any(std::string_view id) const;
  /// The first preset if none is named. Fails with `unknown_game` or `unknown_preset`.
  [[nodiscard]] Result<Choice> choose(std::string_view game,
                                      const std::optional<std::string>& preset) const;
  [[nodiscard]] std::span<const Listing> listings() const { return listings_; }

 private:
  std::vector<Listing> listings_;
  std::vector<Listing> withdrawn_;
};

}  // namespace tickproof
