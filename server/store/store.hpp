#pragma once

#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "protocol/records.hpp"

namespace tickproof {

/// The database cannot be reached, read or written. The text is for the operator.
class StoreError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A run as a board orders it.
struct BoardEntry {
  std::int64_t score = 0;
  std::vector<std::int64_t> tiebreak;
  WallTime finished_at = 0;
  RunId run;
  PlayerId player;
};

/// What a board is the board of.
struct BoardLabel {
  BoardId id;
  std::string game;
  std::string preset;
  int rules = 1;
};

struct RankedRun {
  BoardLabel board;
  BoardEntry entry;
};

/// All that outlives the process. Calls block and may throw `StoreError`. Any thread but a tick
/// thread may make them. A write is durable when it returns.
class Store {
 public:
  virtual ~Store() = default;

  /// False if another player has that `name_key`.
  virtual bool add_player(const Player& player, const std::string& name_key,
                          const std::string& token_hash, WallTime now) = 0;
  /// False if another player has that `name_key`.
  virtual bool rename_player(const Player& player, const std::string& name_key) = 0;
  virtual std::optional<Player> player(const PlayerId& id) = 0;
  virtual std::optional<Player> player_with_token(const std::string& token_hash) = 0;

  virtual void add_run(const StoredRun& run, const std::string& replay) = 0;
  virtual std::optional<StoredRun> run(const RunId& id) = 0;
  virtual std::optional<std::string> replay(const RunId& id) = 0;
  /// `visit` must not call the store.
  virtual void each_ranked_run(const std::function<void(const RankedRun&)>& visit) = 0;

  /// Throws unless the store could take a write now.
  virtual void check_ready() = 0;
};

}  // namespace tickproof
