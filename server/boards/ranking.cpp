#include "server/boards/ranking.hpp"

#include <algorithm>
#include <boost/multi_index/hashed_index.hpp>
#include <boost/multi_index/identity.hpp>
#include <boost/multi_index/member.hpp>
#include <boost/multi_index/ranked_index.hpp>
#include <boost/multi_index_container.hpp>
#include <tuple>

#include "replays/order.hpp"

namespace tickproof {
namespace {

namespace multi = boost::multi_index;

struct RanksAbove {
  const Descriptor* game = nullptr;

  bool operator()(const BoardEntry& left, const BoardEntry& right) const {
    if (const auto order = by_merit(*game, left, right); std::is_neq(order))
      return std::is_lt(order);
    return std::tie(left.finished_at, left.run) < std::tie(right.finished_at, right.run);
  }
};

using Entries = boost::multi_index_container<
    BoardEntry,
    multi::indexed_by<multi::ranked_unique<multi::identity<BoardEntry>, RanksAbove>,
                      multi::hashed_unique<multi::member<BoardEntry, PlayerId, &BoardEntry::player>,
                                           std::hash<PlayerId>>>>;

Entries::ctor_args_list order_of(const Descriptor& game) {
  Entries::ctor_args_list arguments;
  boost::get<1>(boost::get<0>(arguments)) = RanksAbove{&game};
  return arguments;
}

}  // namespace

struct Ranking::Index {
  explicit Index(const Descriptor& game) : entries(order_of(game)) {}

  /// How many entries rank above the player's, if they have one.
  [[nodiscard]] std::optional<std::size_t> place_of(const PlayerId& player) const {
    const auto found = entries.get<1>().find(player);
    if (found == entries.get<1>().end()) return std::nullopt;
    return entries.rank(entries.project<0>(found));
  }

  Entries entries;
};

Ranking::Ranking(const Descriptor& game) : index_(std::make_unique<Index>(game)) {}
Ranking::Ranking(Ranking&& other) noexcept = default;
Ranking& Ranking::operator=(Ranking&& other) noexcept = default;
Ranking::~Ranking() = default;

bool Ranking::offer(const BoardEntry& entry) {
  auto& by_player = index_->entries.get<1>();
  // Sparser than the library's own: each collision and each rehash visits entries far apart.
  if (2 * by_player.size() > by_player.bucket_count()) by_player.rehash(8 * by_player.size());
  const auto best = by_player.find(entry.player);
  if (best == by_player.end()) return by_player.insert(entry).second;
  return index_->entries.key_comp()(entry, *best) && by_player.replace(best, entry);
}

bool Ranking::remove(const PlayerId& player) { return index_->entries.get<1>().erase(player) > 0; }

void Ranking::clear() { index_->entries.clear(); }

std::optional<Standing> Ranking::standing(const PlayerId& player) const {
  const auto place = index_->place_of(player);
  if (!place) return std::nullopt;
  return Standing{*place + 1, *index_->entries.nth(*place), index_->entries.size()};
}

Page Ranking::page(const PageRequest& request) const {
  const Entries& entries = index_->entries;
  const auto back_from = [](std::size_t place, std::size_t steps) {
    return place - std::min(place, steps);
  };

  std::size_t first = 0;
  std::size_t limit = request.limit;
  if (request.cursor && request.cursor->forwards) {
    first = entries.upper_bound_rank(request.cursor->entry);
  } else if (request.cursor) {
    const std::size_t end = entries.lower_bound_rank(request.cursor->entry);
    first = back_from(end, limit);
    limit = end - first;
  } else if (const auto place = index_->place_of(request.around.value_or(""))) {
    first = std::min(back_from(*place, limit / 2), back_from(entries.size(), limit));
  }

  Page page{first, entries.size(), {}};
  for (auto entry = entries.nth(first); entry != entries.end() && limit-- > 0; ++entry) {
    page.entries.push_back(*entry);
  }
  return page;
}

}  // namespace tickproof
