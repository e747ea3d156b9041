#include "protocol/documents.hpp"
#include "server/api/routes.hpp"
#include "server/arcade.hpp"
#include "server/store/players.hpp"
#include "server/store/runs.hpp"
#include "server/whole_number.hpp"

namespace tickproof::routes {
namespace {

document::PlacedRun placed(const Arcade& arcade, const StoredRun& run) {
  const auto& board = run.result.board;
  const auto standing = board ? arcade.boards.standing(*board, run.card.player.id) : std::nullopt;
  if (!standing || standing->best.run != run.card.id) return {run};
  return {run, standing->rank};
}

Result<stored::RunMark> mark_asked_for(const Call& call) {
  const auto text = call.parameter("cursor");
  if (!text) return stored::RunMark{std::numeric_limits<WallTime>::max(), ""};
  const std::size_t split = text->find('_');
  const auto finished_at = whole_number(text->substr(0, split));
  if (!finished_at || split == std::string::npos) return bad_cursor(*text);
  return stored::RunMark{*finished_at, text->substr(split + 1)};
}

/// A card has its player as they were when the run began. False if they are gone.
bool refresh_player(Transaction& db, RunCard& card) {
  const auto account = stored::account(db, card.player.id);
  if (account) card.player = account->player;
  return account.has_value();
}

}  // namespace

Reply show_run(Arcade& arcade, const Call& call) {
  auto playing = arcade.directory.find(call.subject);
  if (const auto run = arcade.store.read(stored::run, call.subject)) {
    return json_response(document::run(placed(arcade, *run)));
  }
  if (!playing) return unknown_run(call.subject);
  RunCard& card = playing->card;
  if (!arcade.store.read([&](Transaction& db) { return refresh_player(db, card); })) {
    return unknown_run(call.subject);
  }
  return json_response(document::run_being_played(card));
}

Reply list_runs_of_player(Arcade& arcade, const Call& call) {
  if (const auto account = arcade.players.find(call.subject); !account) return account.error();
  const auto limit = call.limit();
  if (!limit) return limit.error();
  const auto mark = mark_asked_for(call);
  if (!mark) return mark.error();

  std::vector<document::PlacedRun> runs;
  for (const auto& run : arcade.store.read(stored::runs_before, call.subject, *mark, *limit + 1)) {
    runs.push_back(placed(arcade, run));
  }
  document::Next next;
  if (runs.size() > *limit) {
    runs.pop_back();
    const StoredRun& last = runs.back().run;
    next = std::to_string(last.result.finished_at) + "_" + last.card.id;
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

  Directory::Playing playing = arcade.directory.playing(game, *limit);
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
