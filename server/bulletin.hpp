#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <set>

#include "server/store/notice.hpp"

namespace tickproof {

struct Arcade;

/// Acts on the notices that writes have posted, on this node or another: brings the boards up to
/// date, and then tells those who follow. Any thread but a tick thread may use it.
class Bulletin {
 public:
  /// Loads the boards.
  explicit Bulletin(Arcade& arcade);

  /// Afterwards the boards hold every write that had ended before. It may throw `StoreError`, and
  /// then loses nothing.
  void catch_up();
  /// For after a write, which holds whether or not this works.
  void try_to_catch_up();
  /// On a worker. This one never blocks.
  void catch_up_soon();

 private:
  void pass_on(const Notice& notice);

  Arcade* arcade_;
  /// Calls are numbered, so that one read of the store serves all that were waiting for it.
  std::atomic<std::uint64_t> calls_ = 0;
  std::atomic<bool> is_queued_ = false;
  std::mutex mutex_;
  std::uint64_t served_ = 0;
  std::set<Notice> pending_;
};

}  // namespace tickproof
