#include "server/live/recovery.hpp"

#include <spdlog/spdlog.h>

#include "replays/reader.hpp"

namespace tickproof {

Result<Match, Flaw> match_of(const Catalogue& catalogue, const JournalledRun& run) {
  if (!run.replay) return Flaw{{"damaged", "its journal is damaged"}};
  const auto replay = read_parsed_replay(catalogue, *run.replay);
  if (!replay) return replay.error();
  return play_so_far(*replay);
}

std::optional<Room> room_for(const Catalogue& catalogue, const Clock& clock, JournalledRun run) {
  const std::string name = run.card.log_name();
  try {
    Result<Match, Flaw> match = match_of(catalogue, run);
    if (!match) throw std::runtime_error(match.error().failure.detail);
    const Millis now = clock.steady();
    Room room(std::move(run.card), std::move(*match), std::move(run.resume_hash), run.cursor, now);
    if (run.handover) room.go_on_from(*run.handover, now, clock.wall());
    return room;
  } catch (const std::exception& error) {
    spdlog::error("cannot recover run {}: {}", name, error.what());
    return std::nullopt;
  }
}

}  // namespace tickproof
