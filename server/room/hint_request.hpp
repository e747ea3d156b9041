#pragma once

#include <memory>

#include "protocol/server_messages.hpp"
#include "server/room/link.hpp"

namespace tickproof {

/// A hint that a player has asked for. It works on a copy of the position, so any thread may solve
/// it while the room goes on.
struct HintRequest {
  /// The message for the player. Null if the room has gone meanwhile, and nothing was solved.
  [[nodiscard]] Packet solve() const {
    const std::shared_ptr<const Position> asked = position.lock();
    if (!asked) return nullptr;
    return make_packet(message::hint(seq, asked->descriptor().answer_hint(asked->game())));
  }
  /// The message for when there is no time to solve it.
  [[nodiscard]] Packet decline() const { return make_packet(message::hint(seq, "null")); }

  std::int64_t seq = 0;
  std::weak_ptr<const Position> position;
};

}  // namespace tickproof
