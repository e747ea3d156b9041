#include "server/rooms/archive.hpp"

#include <spdlog/spdlog.h>

#include "replays/replay.hpp"
#include "server/arcade.hpp"
#include "server/rooms/audience.hpp"

namespace tickproof {

Packet archive(Arcade& arcade, const RunCard& card, const Match& match, WallTime finished_at) {
  const RunSpec& spec = match.spec();
  const Position& last = match.position();
  StoredRun run{card,
                {spec.seed, last.outcome(), last.now(), std::string(name_of(last.end_reason())),
                 finished_at, std::nullopt}};
  if (card.kind != run_kind::live) {
    for (SeatOutcome& seat : run.result.outcome) seat.ranked = false;
  }
  const SeatOutcome& own = run.result.outcome[player_seat];
  const BoardLabel board = board_of(*spec.game, spec.rules, card.preset, spec.config);
  if (own.ranked) run.result.board = board.id;

  const std::string replay = write_replay(record(match));
  try {
    arcade.store.add_run(run, replay);
  } catch (const StoreError& error) {
    spdlog::error("cannot store run {}: {}", card.id, error.what());
    return make_packet(message::not_stored(card.id, replay));
  }
  spdlog::info("run {} stored: {} {} {}, score {} by {}", card.id, card.game, card.preset,
               card.kind, own.score, quote(card.player.name));

  std::optional<Standing> standing;
  if (own.ranked) {
    standing =
        arcade.boards.add({board, {own.score, own.tiebreak, finished_at, card.id, card.player.id}});
  }
  return make_packet(message::ended(run, standing));
}

}  // namespace tickproof
