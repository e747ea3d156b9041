#include "server/rooms/recovery.hpp"

#include <spdlog/spdlog.h>

#include "replays/reader.hpp"
#include "replays/verifier.hpp"
#include "server/arcade.hpp"
#include "server/rooms/orders.hpp"
#include "server/rooms/room_host.hpp"
#include "server/store/attempts.hpp"
#include "server/store/custody.hpp"
#include "sim/core/fields.hpp"

namespace tickproof {

Result<Match, Flaw> match_of(const Catalogue& catalogue, const JournalledRun& run) {
  if (!run.replay) return Flaw{{"damaged", "its journal is damaged"}};
  const auto replay = read_parsed_replay(catalogue, *run.replay);
  if (!replay) return replay.error();
  return play_so_far(*replay);
}

std::optional<Room> room_for(const Arcade& arcade, JournalledRun run) {
  Result<Match, Flaw> match = match_of(arcade.catalogue, run);
  if (!match) {
    spdlog::error("cannot recover run {}: {}", run.card.log_name(), match.error().failure.detail);
    return std::nullopt;
  }
  const Millis now = arcade.clock.steady();
  Room room(std::move(run.card), std::move(*match), std::move(run.resume_hash), run.bookmark, now);
  if (run.handover) room.go_on_from(*run.handover, now, arcade.clock.wall());
  return room;
}

void recover_runs(Arcade& arcade, std::span<RoomHost* const> hosts) {
  arcade.store.write(stored::delete_attempts_without_a_run);
  // Where there are several nodes, each takes a share of them with every beat.
  if (arcade.store.is_shared()) return;
  std::size_t recovered = 0;
  for (JournalledRun& run :
       arcade.store.write(stored::take_free_runs, arcade.node.id(), stored::Free::all,
                          static_cast<std::size_t>(any_count.max))) {
    if (auto room = room_for(arcade, std::move(run))) {
      hosts[recovered++ % hosts.size()]->reopen(std::move(*room));
    }
  }
  for (const Custody& run : arcade.store.read(stored::runs_held_by, arcade.node.id())) {
    if (run.stopping) pass_orders_to_room(arcade, run.run);
  }
  if (recovered > 0) spdlog::info("runs that wait for their players: {}", recovered);
}

}  // namespace tickproof
