#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <set>

#include "server/boards/ranking.hpp"
#include "server/clock.hpp"
#include "sim/catalogue.hpp"

namespace tickproof {

/// Weeks start on Monday, and both they and days are in UTC.
enum class Period : std::uint8_t { all, week, today };
enum class Bots : std::uint8_t { include, exclude };

/// Which of a board's runs are ranked against each other.
struct Scope {
  Period period = Period::all;
  Bots bots = Bots::include;

  friend auto operator<=>(const Scope&, const Scope&) = default;
};

/// The board on which a preset's runs of one kind rank, under these rules and this config.
BoardLabel board_of(const Descriptor& game, int rules, const std::string& preset,
                    const Config& config, std::string_view kind);
/// The board that has this id, if new runs of the game can go onto it.
std::optional<BoardLabel> current_board(const Listing& listing, const BoardId& id);

/// Every leaderboard, as an index over stored runs that is built again at each start. Runs of a
/// game that is no longer on offer are left out. Any thread may use it.
class Boards {
 public:
  using Games = std::set<std::string>;

  Boards(const Catalogue& catalogue, const Clock& clock) : catalogue_(&catalogue), clock_(&clock) {}

  /// Has new boards filled, and puts them in place of these in one step.
  void rebuild(const std::function<void(Boards&)>& fill);
  /// False if the run is its player's best in no scope.
  bool add(const RankedRun& run);
  /// Puts these in place of all the player's runs, in one step. Gives the games that this touched.
  Games replace(const PlayerId& player, const std::vector<RankedRun>& runs);
  /// Gives the games on whose boards the player is.
  Games set_bot(const PlayerId& player, bool bot);

  /// Nothing for a board that has had no run on it.
  [[nodiscard]] std::optional<BoardLabel> label(const BoardId& id) const;
  [[nodiscard]] Page page(const BoardId& id, Scope scope, const PageRequest& request) const;
  /// Of all time, with bots.
  [[nodiscard]] std::optional<Standing> standing(const BoardId& id, const PlayerId& player) const;
  [[nodiscard]] std::vector<std::pair<BoardLabel, Standing>> standings(
      const PlayerId& player) const;

 private:
  /// The ranking of the latest day, or week, in which a run finished.
  struct Table {
    Ranking ranking;
    std::int64_t period_number = 0;

    bool offer(const BoardEntry& entry, Period period, WallTime now);
  };

  struct Board {
    BoardLabel label;
    std::map<Scope, Table> tables;
  };

  bool add_locked(const RankedRun& run, WallTime now);

  const Catalogue* catalogue_;
  const Clock* clock_;
  mutable std::mutex mutex_;
  std::map<BoardId, Board> boards_;
};

}  // namespace tickproof
