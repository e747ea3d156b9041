#pragma once

#include "server/players/players.hpp"

namespace tickproof {

struct Arcade;

/// One moderator's act. Each change goes into the log in its own transaction, and one that changes
/// nothing does not. Calls block, may throw `StoreError`, and fail with `unknown_player` or
/// `unknown_run`.
class Moderation {
 public:
  /// `signature` has who, when, from where and why.
  Moderation(Arcade& arcade, LogEntry signature)
      : arcade_(&arcade), signature_(std::move(signature)) {}

  std::optional<Failure> set_voided(const RunId& id, bool voided);
  std::optional<Failure> set_banned(const PlayerId& id, bool banned);
  /// Fails as `claim_name` does, too.
  std::optional<Failure> rename(const PlayerId& id, const std::optional<std::string>& name);
  /// Lets a player who has forgotten theirs, and is still signed in somewhere, set a new one.
  std::optional<Failure> clear_password(const PlayerId& id);

 private:
  [[nodiscard]] LogEntry entry(std::string action, const Player& player) const;

  Arcade* arcade_;
  LogEntry signature_;
};

}  // namespace tickproof
