#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "protocol/records.hpp"
#include "sim/core/descriptor.hpp"

namespace tickproof {

/// A point between two entries, so that paging stays right while the board changes.
struct Cursor {
  /// Whether the page comes after `entry` or before it.
  bool forwards = true;
  BoardEntry entry;
};

struct PageRequest {
  std::size_t limit = 1;
  std::optional<Cursor> cursor = std::nullopt;
  std::optional<PlayerId> around = std::nullopt;
};

struct Page {
  /// How many entries rank above this page, and how many there are in all.
  std::size_t offset = 0;
  std::size_t board_size = 0;
  std::vector<BoardEntry> entries;
};

/// Each player's best run, in one total order: score, tiebreaks, earlier finish, run id.
/// Adding or removing a run, and finding a rank or a page, take O(log n).
class Ranking {
 public:
  explicit Ranking(const Descriptor& game);
  Ranking(Ranking&& other) noexcept;
  Ranking& operator=(Ranking&& other) noexcept;
  ~Ranking();

  /// Keeps the entry if it is its player's best, and says whether it is.
  bool offer(const BoardEntry& entry);
  /// False if the player had no entry.
  bool remove(const PlayerId& player);
  void clear();

  [[nodiscard]] std::optional<Standing> standing(const PlayerId& player) const;
  [[nodiscard]] Page page(const PageRequest& request) const;

 private:
  struct Index;
  std::unique_ptr<Index> index_;
};

}  // namespace tickproof
