#include "server/rooms/recovery.hpp"

#include <spdlog/spdlog.h>

#include "replays/reader.hpp"
#include "replays/verifier.hpp"
#include "server/arcade.hpp"
#include "server/rooms/room_host.hpp"
#include "server/store/attempts.hpp"

namespace tickproof {
namespace {

/// An attempt and its run's journal are closed by two writes, and a crash can come between them.
std::vector<JournalledRun> runs_that_stand(Transaction& db) {
  for (const std::string& claim : stored::claims_without_a_run(db)) {
    stored::delete_attempt(db, claim);
  }
  std::vector<JournalledRun> runs = stored::journalled_runs(db);
  std::erase_if(runs, [&](const JournalledRun& run) {
    const bool is_void = run.card.is_attempt() && !stored::is_open_attempt(db, run.card.id);
    if (is_void) stored::close_journal(db, run.card.id);
    return is_void;
  });
  return runs;
}

Result<Match, Flaw> match_of(const Catalogue& catalogue, const JournalledRun& run) {
  if (!run.replay) return Flaw{{"damaged", "its journal is damaged"}};
  const auto replay = read_parsed_replay(catalogue, *run.replay);
  if (!replay) return replay.error();
  return play_so_far(*replay);
}

}  // namespace

void recover_runs(Arcade& arcade, std::span<RoomHost* const> hosts) {
  std::size_t recovered = 0;
  for (JournalledRun& run : arcade.store.write(runs_that_stand)) {
    Result<Match, Flaw> match = match_of(arcade.catalogue, run);
    if (!match) {
      // It stays in the journal, for a release that can play it.
      spdlog::error("cannot recover run {}: {}", run.card.id, match.error().failure.detail);
      continue;
    }
    const RunSpec& spec = match->spec();
    run.card.game = spec.game->id;
    run.card.rules = spec.rules;
    run.card.config = spec.config.text();
    run.card.commitment = spec.seed.commitment();
    hosts[recovered++ % hosts.size()]->reopen(Room(std::move(run.card), std::move(*match),
                                                   std::move(run.resume_hash), run.bookmark,
                                                   arcade.clock.steady()));
  }
  if (recovered > 0) spdlog::info("runs that wait for their players: {}", recovered);
}

}  // namespace tickproof
