#include "server/boards/boards.hpp"

#include <fmt/core.h>

#include "sim/core/limits.hpp"

namespace tickproof {
namespace {

std::size_t index_of(Period period) { return static_cast<std::size_t>(period); }

std::int64_t period_number(Period period, WallTime time) {
  constexpr std::int64_t monday_to_epoch_days = 3;
  const std::int64_t day = time / limits::day_ms;
  if (period == Period::all) return 0;
  return period == Period::today ? day : (day + monday_to_epoch_days) / 7;
}

}  // namespace

BoardLabel board_of(const Descriptor& game, int rules, const std::string& preset,
                    const Config& config) {
  return {fmt::format("{}-{}-r{}-{}", game.id, preset, rules, config.fingerprint()),
          std::string(game.id), preset, rules};
}

std::optional<Standing> Boards::add(const RankedRun& run) {
  const WallTime now = clock_->wall();
  const std::scoped_lock lock(mutex_);
  auto board = boards_.find(run.board.id);
  if (board == boards_.end()) {
    const auto listing = catalogue_->find(run.board.game);
    if (!listing) return std::nullopt;
    const Descriptor& game = *(*listing)->game;
    Board empty{run.board, {{{Ranking(game)}, {Ranking(game)}, {Ranking(game)}}}};
    board = boards_.emplace(run.board.id, std::move(empty)).first;
  }

  for (const Period period : {Period::all, Period::week, Period::today}) {
    const std::int64_t current = period_number(period, now);
    if (period_number(period, run.entry.finished_at) != current) continue;
    Table& table = board->second.tables[index_of(period)];
    if (std::exchange(table.period_number, current) != current) table.ranking.clear();
    table.ranking.offer(run.entry);
  }
  return board->second.tables[index_of(Period::all)].ranking.standing(run.entry.player);
}

std::optional<BoardLabel> Boards::label(const BoardId& id) const {
  const std::scoped_lock lock(mutex_);
  const auto board = boards_.find(id);
  return board == boards_.end() ? std::nullopt : std::optional(board->second.label);
}

Page Boards::page(const BoardId& id, Period period, const PageRequest& request) const {
  const std::scoped_lock lock(mutex_);
  const auto board = boards_.find(id);
  if (board == boards_.end()) return {};
  const Table& table = board->second.tables[index_of(period)];
  if (table.period_number != period_number(period, clock_->wall())) return {};
  return table.ranking.page(request);
}

}  // namespace tickproof
