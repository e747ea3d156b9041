#pragma once

#include <optional>
#include <string>

#include "server/clock.hpp"
#include "server/entropy.hpp"
#include "server/store/store.hpp"
#include "sim/core/result.hpp"

namespace tickproof {

struct NewPlayer {
  Player player;
  std::string token;
};

/// Accounts. Every call reaches the store, so it blocks and may throw `StoreError`.
class Players {
 public:
  Players(Store& store, Entropy& entropy, const Clock& clock)
      : store_(&store), entropy_(&entropy), clock_(&clock) {}

  /// With no name, one is made up. Fails with `bad_name` or `name_taken`.
  Result<NewPlayer> sign_up(const std::optional<std::string>& name);
  /// Fails with `unauthorized`.
  Result<Player> with_token(std::string_view token);
  /// Fails with `bad_name` or `name_taken`.
  Result<Player> rename(const PlayerId& id, std::string_view name);

 private:
  Result<NewPlayer> add(std::string_view name);

  Store* store_;
  Entropy* entropy_;
  const Clock* clock_;
};

}  // namespace tickproof
