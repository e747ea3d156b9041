#include "protocol/documents.hpp"
#include "server/api/routes.hpp"
#include "server/arcade.hpp"
#include "server/cluster/whereabouts.hpp"
#include "server/rooms/orders.hpp"
#include "server/store/players.hpp"
#include "server/store/runs.hpp"
#include "sim/core/json_writer.hpp"

namespace tickproof::routes {
namespace {

document::PlacedRun placed(const Arcade& arcade, const StoredRun& run) {
  const auto& board = run.result.board;
  const auto standing = board ? arcade.boards.standing(*board, run.card.player.id) : std::nullopt;
  if (!standing || standing->best.run != run.card.id) return {run};
  return {run, standing->rank};
}

/// A card has its player as they were when the run began. False if they are gone.
bool refresh_player(Transaction& db, RunCard& card) {
  const auto account = stored::account(db, card.player.id);
  if (!account) return false;
  const std::string nickname = std::exchange(card.player, account->player).name;
  if (card.tournament) card.player.name = nickname;
  return true;
}

}  // namespace

Reply show_run(Arcade& arcade, const Call& call) {
  auto playing = run_under_way(arcade, call.subject);
  if (const auto run = arcade.store.read(stored::run, call.subject)) {
    arcade.bulletin.catch_up();
    return json_response(document::run(placed(arcade, *run)));
  }
  if (!playing) return unknown_run(call.subject);
  RunCard& card = *playing;
  if (!arcade.store.read([&](Transaction& db) { return refresh_player(db, card); })) {
    return unknown_run(call.subject);
  }
  return json_response(document::run_being_played(card));
}

Reply renew_resume(Arcade& arcade, const Call& call) {
  const Result<std::string> token = renew_resume_token(arcade, call.subject, call.caller.player);
  if (!token) return token.error();
  JsonWriter json;
  json.begin_object().field("run", call.subject).field("resume", *token);
  return json_response(json.end_object().take());
}

Reply list_runs_of_player(Arcade& arcade, const Call& call) {
  if (const auto account = arcade.players.find(call.subject); !account) return account.error();
  const auto limit = call.limit();
  if (!limit) return limit.error();
  const auto mark = call.mark();
  if (!mark) return mark.error();

  const std::vector<StoredRun> found =
      arcade.store.read(stored::runs_before, call.subject, mark->at, mark->id, *limit + 1);
  arcade.bulletin.catch_up();
  std::vector<document::PlacedRun> runs;
  runs.reserve(found.size());
  for (const StoredRun& run : found) runs.push_back(placed(arcade, run));
  document::Next next;
  if (runs.size() > *limit) {
    runs.pop_back();
    const StoredRun& last = runs.back().run;
    next = PageMark{last.result.finished_at, last.card.id}.cursor();
  }
  return json_response(document::runs(runs, next));
}

Reply list_playing(Arcade& arcade, const Call& call) {
  const auto game = call.parameter("game");
  if (game) {
    if (const auto listing = arcade.catalogue.find(*game); !listing) return listing.error();
  }
  const auto limit = call.limit();
  if (!limit) return limit.error();

  Directory::Playing playing = playing_anywhere(arcade, game, *limit);
  std::vector<PlayingRun> shown;
  arcade.store.read([&](Transaction& db) {
    for (PlayingRun& run : playing.oldest) {
      if (refresh_player(db, run.card) && !run.card.player.banned) shown.push_back(run);
    }
  });
  const std::size_t hidden = playing.oldest.size() - shown.size();
  return json_response(document::playing(playing.count - hidden, shown));
}

}  // namespace tickproof::routes
