#include "server/rooms/archive.hpp"

#include <spdlog/spdlog.h>

#include "protocol/server_messages.hpp"
#include "replays/replay.hpp"
#include "server/arcade.hpp"

namespace tickproof {
namespace {

std::vector<RecordedRival> rivals_left_by(const Match& match, const StoredRun& run) {
  const Rivals* rivals = match.spec().game->rivals;
  const bool counts = run.result.board && match.position().end_reason() == EndReason::finished;
  return rivals != nullptr && counts ? rivals->record(match) : std::vector<RecordedRival>();
}

}  // namespace

Packet archive(Arcade& arcade, const RunCard& card, const Match& match, WallTime finished_at) {
  const StoredRun run = finished_run(card, match, finished_at);
  const std::string replay = write_replay(record(match));
  std::optional<Failure> failure;
  try {
    failure = arcade.ledger.add_run(run, replay, std::nullopt, rivals_left_by(match, run));
  } catch (const StoreError& error) {
    spdlog::error("cannot store run {}: {}", card.id, error.what());
    failure = {"store_unavailable", "the server could not store this run, so it is on no board"};
  }
  if (failure) return make_packet(message::not_stored(*failure, card.id, replay));

  const auto& board = run.result.board;
  return make_packet(
      message::ended(run, board ? arcade.boards.standing(*board, card.player.id) : std::nullopt));
}

}  // namespace tickproof
