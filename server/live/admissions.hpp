#pragma once

#include "server/base/executors.hpp"
#include "server/base/rate_limit.hpp"
#include "server/base/storage_quota.hpp"
#include "server/players/players.hpp"
#include "server/runs/run_starter.hpp"

namespace tickproof {

Failure store_unavailable();
/// The failure that a client gets when its room, or its `start`, meets a fault in this program.
Failure internal_fault();

/// Does the store work that a socket needs before it can enter a room: it checks tokens and starts
/// runs. The work goes to a worker, which then calls `done`. A call that is refused at once gives
/// the refusal, and never calls `done`.
class Admissions {
 public:
  Admissions(Players& players, RunStarter& starter, const WorkerPools& pools, RateLimit& starts,
             StorageQuota& quota)
      : players_(&players), starter_(&starter), pools_(pools), starts_(&starts), quota_(&quota) {}

  std::optional<Failure> start(message::Start start, const std::string& address,
                               std::function<void(Result<Admission>)> done);
  /// Finds the player whose token a spectator has given.
  std::optional<Failure> identify(std::string token, const Address& address,
                                  std::function<void(Result<PlayerId>)> done);

 private:
  Result<Admission> admit(const message::Start& start, const std::string& address);
  Result<PlayerId> player_with(const std::string& token);

  Players* players_;
  RunStarter* starter_;
  WorkerPools pools_;
  RateLimit* starts_;
  StorageQuota* quota_;
};

}  // namespace tickproof
