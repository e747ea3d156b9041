#include "server/store/rankings.hpp"

#include <fmt/core.h>
#include <algorithm>

#include "server/store/players.hpp"
#include "sim/core/json_writer.hpp"

namespace tickproof::stored {
namespace {

constexpr int top_level = 3;
constexpr std::size_t most_children = 64;
/// A ranking that is counted afresh leaves this much room in each range for later entries.
constexpr std::size_t fresh_children = 48;

/// The keys from `start` up to the start of the next range of the same level.
struct KeyRange {
  SortKey start;
  std::int64_t entries = 0;
};

KeyRange range_in(const Row& row) { return {row.text("start"), row.integer("entries")}; }
std::size_t total_in(const Row& row) { return static_cast<std::size_t>(row.integer("total")); }

/// SQL for the start of the range of ranking `?1` that holds the key `?2`.
std::string start_at_level(int level) {
  return fmt::format(
      "(SELECT max(start) FROM rank_counts WHERE ranking = ?1 AND level = {} AND start <= ?2)",
      level);
}

/// The shortest text that divides two keys. A range outlives its entries, so it should not keep the
/// id of a run that may be deleted.
SortKey boundary_between(const SortKey& lower, const SortKey& upper) {
  const auto differs = std::ranges::mismatch(lower, upper).in2;
  return {upper.begin(), differs + 1};
}

void write_range(Transaction& db, RankingId ranking, int level, const KeyRange& range) {
  db.execute(
      "INSERT INTO rank_counts VALUES (?, ?, ?, ?) "
      "ON CONFLICT (ranking, level, start) DO UPDATE SET entries = excluded.entries",
      {ranking, level, range.start, range.entries});
}

KeyRange parent_of(SortKey start, std::span<const KeyRange> children) {
  KeyRange parent{std::move(start)};
  for (const KeyRange& child : children) parent.entries += child.entries;
  return parent;
}

/// Adds `change` to the range that holds the key at each level. Gives how many entries the lowest
/// of them then has.
std::size_t add_to_counts(Transaction& db, RankingId ranking, const SortKey& key, int change) {
  static const std::string update = fmt::format(
      "UPDATE rank_counts SET entries = entries + ?3 "
      "WHERE ranking = ?1 AND level = 1 AND start = {} OR ranking = ?1 AND level = 2 AND start = "
      "{} "
      "OR ranking = ?1 AND level = 3 AND start = {} RETURNING level, entries AS total",
      start_at_level(1), start_at_level(2), start_at_level(3));
  std::size_t lowest = 0;
  db.each(update, {ranking, key, change}, [&](const Row& row) {
    if (row.integer("level") == 1) lowest = total_in(row);
  });
  return lowest;
}

/// Halves the range that holds the key if it has too many children, and then looks at its parent.
void split_if_full(Transaction& db, RankingId ranking, const SortKey& key, int level) {
  // Every key starts with a letter, so "~" is past them all.
  const auto [start, end] =
      db.one("SELECT " + start_at_level(level) +
                 " AS start, COALESCE((SELECT min(start) FROM rank_counts "
                 "WHERE ranking = ?1 AND level = ?3 AND start > ?2), '~') AS next",
             {ranking, key, level},
             [](const Row& row) { return std::pair(row.text("start"), row.text("next")); })
          .value_or(std::pair<SortKey, SortKey>());
  const std::vector<KeyRange> children =
      level == 1 ? db.all(
                       "SELECT sort_key AS start, 1 AS entries FROM bests WHERE ranking = ? "
                       "AND sort_key >= ? AND sort_key < ? ORDER BY sort_key",
                       {ranking, start, end}, range_in)
                 : db.all(
                       "SELECT start, entries FROM rank_counts WHERE ranking = ? AND level = ? "
                       "AND start >= ? AND start < ? ORDER BY start",
                       {ranking, level - 1, start, end}, range_in);
  if (children.size() <= most_children) return;

  const std::size_t half = children.size() / 2;
  const SortKey& middle = children[half].start;
  write_range(db, ranking, level, parent_of(start, std::span(children).first(half)));
  write_range(db, ranking, level,
              parent_of(level == 1 ? boundary_between(children[half - 1].start, middle) : middle,
                        std::span(children).subspan(half)));
  if (level < top_level) split_if_full(db, ranking, key, level + 1);
}

/// Reads the keys a part at a time, so that memory stays small.
std::vector<KeyRange> lowest_ranges(Transaction& db, RankingId ranking) {
  std::vector<KeyRange> ranges(1);
  SortKey last;
  for (bool has_more = true; std::exchange(has_more, false);) {
    db.each(
        "SELECT sort_key FROM bests WHERE ranking = ? AND sort_key > ? ORDER BY sort_key LIMIT "
        "5000",
        {ranking, SortKey(last)}, [&](const Row& row) {
          SortKey key = row.text("sort_key");
          if (std::cmp_equal(ranges.back().entries, fresh_children)) {
            ranges.push_back({boundary_between(last, key)});
          }
          ++ranges.back().entries;
          last = std::move(key);
          has_more = true;
        });
  }
  return ranges;
}

}  // namespace

void recount_ranking(Transaction& db, RankingId ranking) {
  db.execute("DELETE FROM rank_counts WHERE ranking = ?", {ranking});
  std::vector<KeyRange> ranges = lowest_ranges(db, ranking);
  for (int level = 1; level <= top_level; ++level) {
    for (const KeyRange& range : ranges) write_range(db, ranking, level, range);
    std::vector<KeyRange> parents;
    for (std::span<const KeyRange> rest = ranges; !rest.empty();) {
      const auto children = rest.first(std::min(rest.size(), fresh_children));
      parents.push_back(parent_of(children.front().start, children));
      rest = rest.subspan(children.size());
    }
    ranges = std::move(parents);
  }
}

void add_best(Transaction& db, const NewBest& best) {
  const auto& [ranking, key, player] = best;
  db.execute("INSERT INTO bests VALUES (?, ?, ?)", {ranking, key, player});
  if (add_to_counts(db, ranking, key, 1) > most_children) split_if_full(db, ranking, key, 1);
}

void remove_best(Transaction& db, RankingId ranking, const SortKey& key) {
  // A range that empties stays. Ranges only come from splits, so there is one for 32 additions.
  if (db.execute("DELETE FROM bests WHERE ranking = ? AND sort_key = ?", {ranking, key}) == 1) {
    add_to_counts(db, ranking, key, -1);
  }
}

void add_uncounted_bests(Transaction& db, std::span<const NewBest> bests) {
  JsonWriter json;
  json.begin_array();
  for (const auto& [ranking, key, player] : bests) {
    json.begin_array().value(ranking).value(key).value(player).end_array();
  }
  // Without a WHERE, SQLite would read the ON as part of a join.
  db.execute(
      "INSERT INTO bests SELECT CAST(value ->> 0 AS BIGINT), value ->> 1, value ->> 2 FROM " +
          db.json_rows() +
          " WHERE true ON CONFLICT (player_id, ranking) "
          "DO UPDATE SET sort_key = excluded.sort_key",
      {json.end_array().take()});
}

std::size_t ranking_size(Transaction& db, RankingId ranking) {
  return db
      .one("SELECT sum(entries) AS total FROM rank_counts WHERE ranking = ? AND level = 3",
           {ranking}, total_in)
      .value_or(0);
}

std::size_t count_before(Transaction& db, RankingId ranking, const SortKey& key) {
  static const std::string query = fmt::format(
      "WITH path AS MATERIALIZED (SELECT {1} AS low, {2} AS middle, {3} AS high) "
      "SELECT ({0} = 3 AND start < high) + ({0} = 2 AND start >= high AND start < middle) "
      "+ ({0} = 1 AND start >= middle AND start < low) + (SELECT count(*) FROM bests "
      "WHERE ranking = ?1 AND sort_key >= low AND sort_key < ?2) AS total FROM path",
      "SELECT COALESCE(sum(entries), 0) FROM rank_counts WHERE ranking = ?1 AND level",
      start_at_level(1), start_at_level(2), start_at_level(3));
  return db.one(query, {ranking, key}, total_in).value_or(0);
}

std::vector<KeyedPlayer> bests_from(Transaction& db, RankingId ranking, const SortKey& key,
                                    bool forwards, std::size_t limit) {
  if (limit == 0) return {};
  const std::string way = forwards ? ">= ? ORDER BY sort_key" : "< ? ORDER BY sort_key DESC";
  return db.all(
      "SELECT sort_key, player_id, name, bot, banned FROM bests "
      "JOIN players ON players.id = player_id WHERE ranking = ? AND sort_key " +
          way + " LIMIT ?",
      {ranking, key, limit},
      [](const Row& row) { return KeyedPlayer{row.text("sort_key"), player_in(row)}; });
}

}  // namespace tickproof::stored
