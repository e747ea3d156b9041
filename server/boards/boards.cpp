#include "server/boards/boards.hpp"

#include <algorithm>

#include "server/boards/sort_key.hpp"

namespace tickproof {
namespace {

/// One board in one scope. It merges the ranking of the people with that of the bots.
class ScopedBoard {
 public:
  ScopedBoard(Transaction& db, StoredBoard board, PeriodNumber period, Bots bots)
      : db_(&db),
        board_(std::move(board)),
        period_(period),
        rankings_(stored::rankings_for(db, board_.label.id, period, bots == Bots::include)) {
    for (const RankingId ranking : rankings_) size_ += stored::ranking_size(db, ranking);
  }

  [[nodiscard]] std::optional<SortKey> key_of(const PlayerId& player) const {
    for (auto& [name, best] : stored::bests_on(*db_, player, board_.label.id, period_, period_)) {
      if (std::ranges::count(rankings_, best.ranking) > 0) return std::move(best.key);
    }
    return std::nullopt;
  }

  [[nodiscard]] Standing standing_at(const SortKey& key, const PlayerId& player) const {
    return {count_before(key) + 1, entry_of(board_.order, key, player), size_};
  }

  [[nodiscard]] Page page(const PageRequest& request) const {
    const std::size_t limit = request.limit;
    if (const auto& cursor = request.cursor) {
      // No key lies between one key and the same with a space after it.
      const SortKey key = sort_key(board_.order, cursor->entry) + (cursor->forwards ? " " : "");
      return window(key, count_before(key), cursor->forwards ? 0 : limit,
                    cursor->forwards ? limit : 0);
    }
    const auto own = request.around ? key_of(*request.around) : std::nullopt;
    if (!own) return window("", 0, 0, limit);
    // The player is in the middle, unless that would leave the page short at either end.
    const std::size_t place = count_before(*own);
    const std::size_t above =
        std::min(place, std::max(limit / 2, limit - std::min(limit, size_ - place)));
    return window(*own, place, above, limit - above);
  }

 private:
  [[nodiscard]] std::size_t count_before(const SortKey& key) const {
    std::size_t count = 0;
    for (const RankingId ranking : rankings_) count += stored::count_before(*db_, ranking, key);
    return count;
  }

  /// A page of up to `before` entries that precede the key, and up to `after` from the key on.
  /// `place` is how many entries precede the key on the whole board.
  [[nodiscard]] Page window(const SortKey& key, std::size_t place, std::size_t before,
                            std::size_t after) const {
    std::vector<KeyedPlayer> found;
    for (const RankingId ranking : rankings_) {
      std::ranges::move(stored::bests_from(*db_, ranking, key, false, before),
                        std::back_inserter(found));
      std::ranges::move(stored::bests_from(*db_, ranking, key, true, after),
                        std::back_inserter(found));
    }
    std::ranges::sort(found, {}, &KeyedPlayer::key);
    const auto middle = static_cast<std::size_t>(
        std::ranges::lower_bound(found, key, {}, &KeyedPlayer::key) - found.begin());

    Page page{size_};
    for (std::size_t i = middle - std::min(middle, before);
         i < std::min(found.size(), middle + after); ++i) {
      BoardEntry entry = entry_of(board_.order, found[i].key, found[i].player.id);
      page.rows.push_back({place + i + 1 - middle, std::move(found[i].player), std::move(entry)});
    }
    return page;
  }

  Transaction* db_;
  StoredBoard board_;
  PeriodNumber period_;
  std::vector<RankingId> rankings_;
  std::size_t size_ = 0;
};

}  // namespace

std::optional<BoardLabel> Boards::label(const BoardId& id) const {
  auto board = store_->read(stored::board, id);
  return board ? std::optional(std::move(board->label)) : std::nullopt;
}

Page Boards::page(const BoardId& id, Scope scope, const PageRequest& request) const {
  const PeriodNumber period = number_of(scope.period, clock_->wall());
  return store_->read([&](Transaction& db) {
    auto board = stored::board(db, id);
    return board ? ScopedBoard(db, std::move(*board), period, scope.bots).page(request) : Page{};
  });
}

std::optional<Standing> Boards::standing(const BoardId& id, const PlayerId& player) const {
  return store_->read([&](Transaction& db) -> std::optional<Standing> {
    auto board = stored::board(db, id);
    if (!board) return std::nullopt;
    const ScopedBoard all(db, std::move(*board), 0, Bots::include);
    const auto key = all.key_of(player);
    return key ? std::optional(all.standing_at(*key, player)) : std::nullopt;
  });
}

std::vector<std::pair<BoardLabel, Standing>> Boards::standings(const PlayerId& player) const {
  return store_->read([&](Transaction& db) {
    std::vector<std::pair<BoardLabel, Standing>> found;
    for (const auto& [name, best] : stored::bests_of(db, player)) {
      const auto board = name.period == 0 ? stored::board(db, name.board) : std::nullopt;
      if (!board) continue;
      found.emplace_back(board->label,
                         ScopedBoard(db, *board, 0, Bots::include).standing_at(best.key, player));
    }
    return found;
  });
}

}  // namespace tickproof
