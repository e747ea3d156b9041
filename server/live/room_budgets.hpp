#pragma once

#include "server/base/budget.hpp"
#include "server/room/room.hpp"

namespace tickproof {

/// How many rooms a node has, and how much memory they take, by the address that opened each. Any
/// thread may use it.
class RoomBudgets {
 public:
  struct Lease {
    Budget::Lease room;
    Budget::Lease bytes;
  };

  explicit RoomBudgets(bool shares)
      : rooms_(limits::rooms, shares), bytes_(limits::room_bytes, shares) {}

  /// Fails with `busy`.
  Result<Lease> lease(const Address& address, const RunCard& card, const Match& match) {
    // A room holds two positions, and its config both as text and as a tree.
    constexpr std::size_t for_any_room = 32 * limits::kibibyte;
    const std::size_t bytes =
        for_any_room + (2 * match.position().game().bytes()) + (8 * card.config.size());
    Lease lease{{rooms_, address}, {bytes_, address}};
    if (auto refusal = lease.room.resize(1)) return *refusal;
    if (auto refusal = lease.bytes.resize(bytes)) return *refusal;
    return lease;
  }

 private:
  Budget rooms_;
  Budget bytes_;
};

}  // namespace tickproof
