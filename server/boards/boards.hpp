#pragma once

#include <array>
#include <map>
#include <mutex>
#include <optional>

#include "server/boards/ranking.hpp"
#include "server/clock.hpp"
#include "sim/catalogue.hpp"

namespace tickproof {

/// Weeks start on Monday, and both they and days are in UTC.
enum class Period : std::uint8_t { all, week, today };

/// The board on which a preset's runs rank under these rules and this config.
BoardLabel board_of(const Descriptor& game, int rules, const std::string& preset,
                    const Config& config);

/// Every leaderboard, as an index over stored runs that is built again at each start.
/// Any thread may use it.
class Boards {
 public:
  Boards(const Catalogue& catalogue, const Clock& clock) : catalogue_(&catalogue), clock_(&clock) {}

  /// Gives the player's all-time standing; nothing if the game is no longer on offer.
  std::optional<Standing> add(const RankedRun& run);

  /// Nothing for a board with no run on it.
  [[nodiscard]] std::optional<BoardLabel> label(const BoardId& id) const;
  [[nodiscard]] Page page(const BoardId& id, Period period, const PageRequest& request) const;

 private:
  /// The ranking of the latest day, or week, in which a run finished.
  struct Table {
    Ranking ranking;
    std::int64_t period_number = 0;
  };

  struct Board {
    BoardLabel label;
    std::array<Table, 3> tables;
  };

  const Catalogue* catalogue_;
  const Clock* clock_;
  mutable std::mutex mutex_;
  std::map<BoardId, Board> boards_;
};

}  // namespace tickproof
