#pragma once

#include <memory>

#include "sim/games/deniable/rules.hpp"

namespace tickproof::deniable {

/// The stack of moves that can be undone. It may hold half a million, so copies share all but the
/// latest moves, and a running checksum keeps digests cheap.
class Path {
 public:
  void push(const Move& move);
  /// The path must not be empty, here or in `last`.
  Move pop();

  [[nodiscard]] const Move& last() const { return latest_.back(); }
  [[nodiscard]] std::int64_t length() const { return length_; }
  [[nodiscard]] bool empty() const { return length_ == 0; }
  /// The sum, over the moves, of each one's place from 1 times its direction.
  [[nodiscard]] std::int64_t checksum() const { return checksum_; }

 private:
  struct Stretch {
    std::shared_ptr<const Stretch> earlier;
    std::vector<Move> moves;
  };

  std::shared_ptr<const Stretch> earlier_;
  /// The moves that are not shared with copies. This is empty only if the whole path is.
  std::vector<Move> latest_;
  std::int64_t length_ = 0;
  std::int64_t checksum_ = 0;
};

}  // namespace tickproof::deniable
