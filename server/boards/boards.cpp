#include "server/boards/boards.hpp"

#include <fmt/core.h>

#include "sim/core/limits.hpp"

namespace tickproof {
namespace {

constexpr std::array periods{Period::all, Period::week, Period::today};

std::int64_t number_of(Period period, WallTime time) {
  constexpr std::int64_t monday_to_epoch_days = 3;
  const std::int64_t day = time / limits::day_ms;
  if (period == Period::all) return 0;
  return period == Period::today ? day : (day + monday_to_epoch_days) / 7;
}

}  // namespace

BoardLabel board_of(const Descriptor& game, int rules, const std::string& preset,
                    const Config& config, std::string_view kind) {
  if (game.board_rules > 0) rules = std::min(rules, game.board_rules);
  BoardId id = fmt::format("{}-{}-r{}-{}", game.id, preset, rules, config.fingerprint());
  if (kind != run_kind::live) id += fmt::format("-{}", kind);
  return {id, std::string(game.id), preset, rules, std::string(kind)};
}

std::optional<BoardLabel> current_board(const Listing& listing, const BoardId& id) {
  const Descriptor& game = *listing.game;
  for (const Preset& preset : listing.presets) {
    for (const std::string_view kind : {run_kind::live, run_kind::submitted}) {
      BoardLabel board = board_of(game, game.rules, preset.id, preset.config, kind);
      if (board.id == id) return board;
    }
  }
  return std::nullopt;
}

bool Boards::Table::offer(const BoardEntry& entry, Period period, WallTime now) {
  const std::int64_t current = number_of(period, now);
  if (number_of(period, entry.finished_at) != current) return false;
  if (std::exchange(period_number, current) != current) ranking.clear();
  return ranking.offer(entry);
}

void Boards::rebuild(const std::function<void(Boards&)>& fill) {
  Boards fresh(*catalogue_, *clock_);
  fill(fresh);
  const std::scoped_lock lock(mutex_);
  boards_.swap(fresh.boards_);
}

bool Boards::add(const RankedRun& run) {
  const std::scoped_lock lock(mutex_);
  return add_locked(run, clock_->wall());
}

Boards::Games Boards::replace(const PlayerId& player, const std::vector<RankedRun>& runs) {
  const std::scoped_lock lock(mutex_);
  Games touched;
  for (auto& [id, board] : boards_) {
    for (auto& [scope, table] : board.tables) {
      if (table.ranking.remove(player)) touched.insert(board.label.game);
    }
  }
  const WallTime now = clock_->wall();
  for (const RankedRun& run : runs) {
    if (add_locked(run, now)) touched.insert(run.board.game);
  }
  return touched;
}

Boards::Games Boards::set_bot(const PlayerId& player, bool bot) {
  const std::scoped_lock lock(mutex_);
  Games touched;
  const WallTime now = clock_->wall();
  for (auto& [id, board] : boards_) {
    for (const Period period : periods) {
      const auto standing = board.tables.at({period, Bots::include}).ranking.standing(player);
      if (!standing) continue;
      touched.insert(board.label.game);
      Table& without_bots = board.tables.at({period, Bots::exclude});
      if (bot) {
        without_bots.ranking.remove(player);
      } else {
        without_bots.offer(standing->best, period, now);
      }
    }
  }
  return touched;
}

std::optional<BoardLabel> Boards::label(const BoardId& id) const {
  const std::scoped_lock lock(mutex_);
  const auto board = boards_.find(id);
  return board == boards_.end() ? std::nullopt : std::optional(board->second.label);
}

Page Boards::page(const BoardId& id, Scope scope, const PageRequest& request) const {
  const std::scoped_lock lock(mutex_);
  const auto board = boards_.find(id);
  if (board == boards_.end()) return {};
  const Table& table = board->second.tables.at(scope);
  if (table.period_number != number_of(scope.period, clock_->wall())) return {};
  return table.ranking.page(request);
}

std::optional<Standing> Boards::standing(const BoardId& id, const PlayerId& player) const {
  const std::scoped_lock lock(mutex_);
  const auto board = boards_.find(id);
  if (board == boards_.end()) return std::nullopt;
  return board->second.tables.at({}).ranking.standing(player);
}

std::vector<std::pair<BoardLabel, Standing>> Boards::standings(const PlayerId& player) const {
  const std::scoped_lock lock(mutex_);
  std::vector<std::pair<BoardLabel, Standing>> found;
  for (const auto& [id, board] : boards_) {
    if (auto standing = board.tables.at({}).ranking.standing(player)) {
      found.emplace_back(board.label, std::move(*standing));
    }
  }
  return found;
}

bool Boards::add_locked(const RankedRun& run, WallTime now) {
  auto board = boards_.find(run.board.id);
  if (board == boards_.end()) {
    const auto listing = catalogue_->find(run.board.game);
    if (!listing) return false;
    board = boards_.emplace(run.board.id, Board{run.board, {}}).first;
    for (const Period period : periods) {
      for (const Bots bots : {Bots::include, Bots::exclude}) {
        board->second.tables.emplace(Scope{period, bots}, Table{Ranking(*(*listing)->game)});
      }
    }
  }

  bool is_best = false;
  for (auto& [scope, table] : board->second.tables) {
    if (run.by_bot && scope.bots == Bots::exclude) continue;
    if (table.offer(run.entry, scope.period, now)) is_best = true;
  }
  return is_best;
}

}  // namespace tickproof
