#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "sim/core/listing.hpp"

namespace tickproof {

/// The games that ship with Tickproof.
std::vector<const Descriptor*> builtin_games();

/// The games that a program offers. Nothing outside `sim/` knows one by name.
class Catalogue {
 public:
  static Result<Catalogue> load(const std::vector<const Descriptor*>& games);

  /// Fails with `unknown_game`.
  [[nodiscard]] Result<const Listing*> find(std::string_view id) const;
  [[nodiscard]] std::span<const Listing> listings() const { return listings_; }

 private:
  std::vector<Listing> listings_;
};

}  // namespace tickproof
