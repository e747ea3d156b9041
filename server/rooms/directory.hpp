#pragma once

#include <mutex>
#include <optional>
#include <unordered_map>

#include "protocol/records.hpp"
#include "sim/core/limits.hpp"

namespace tickproof {

class RoomHost;

/// A room, as other threads may refer to it.
struct RoomAddress {
  RoomHost* host = nullptr;
  std::uint64_t number = 0;
};

/// The runs that are being played, on any thread. A run stays here until it is in the store, so
/// whoever looks here first and there second cannot miss it.
class Directory {
 public:
  struct Entry {
    RunCard card;
    RoomAddress address;
  };

  /// False if the server has all the rooms that it may.
  [[nodiscard]] bool add(const RunCard& card, RoomAddress address) {
    const std::scoped_lock lock(mutex_);
    return entries_.size() < limits::rooms &&
           entries_.emplace(card.id, Entry{card, address}).second;
  }

  void remove(const RunId& id) {
    const std::scoped_lock lock(mutex_);
    entries_.erase(id);
  }

  [[nodiscard]] std::optional<Entry> find(const RunId& id) const {
    const std::scoped_lock lock(mutex_);
    const auto found = entries_.find(id);
    return found == entries_.end() ? std::nullopt : std::optional(found->second);
  }

 private:
  mutable std::mutex mutex_;
  std::unordered_map<RunId, Entry> entries_;
};

}  // namespace tickproof
