#include "server/api/tournament_replies.hpp"

#include "server/cluster/whereabouts.hpp"
#include "server/store/tournaments.hpp"
#include "sim/core/json_writer.hpp"

namespace tickproof::routes {
namespace {

/// The run being played by whoever ranks highest.
std::optional<document::Featured> featured_in(Arcade& arcade, const Sheet& sheet) {
  if (sheet.tournament.sealed()) return std::nullopt;
  const auto is_being_played = playing_in(arcade, sheet.tournament.id);
  std::optional<document::Featured> featured;
  std::size_t best = std::numeric_limits<std::size_t>::max();
  for (std::size_t place = 0; place < sheet.entrants.size(); ++place) {
    const std::size_t rank = sheet.lines[place] > 0 ? sheet.lines[place] : sheet.lines.size();
    if (rank >= best || sheet.entrants[place].status != Status::in) continue;
    for (const Attempt& attempt : sheet.entrants[place].attempts) {
      if (attempt.progress != Progress::open || !is_being_played(attempt.run)) continue;
      featured = {place, &attempt};
      best = rank;
    }
  }
  return featured;
}

}  // namespace

document::Reader reader_of(Arcade& arcade, const Call& call, const Sheet& sheet) {
  const PlayerId& player = call.caller.player.id;
  const bool organises =
      call.by_admin ||
      (!player.empty() && arcade.store.read(stored::is_organiser, sheet.tournament.series, player));
  return {arcade.public_url, arcade.clock.wall(), organises, sheet.held_by(player)};
}

Reply tournament_reply(Arcade& arcade, const Call& call, const TournamentId& id,
                       const std::optional<std::string>& recovery_key) {
  const Result<OpenSheet> open = arcade.tournaments.sheet(id);
  if (!open) return open.error();
  const Sheet& sheet = **open;
  return json_response(document::tournament(sheet, reader_of(arcade, call, sheet),
                                            featured_in(arcade, sheet), recovery_key));
}

HttpResponse objection_response(const std::string& code, const Objection& objection) {
  return flaw_response({{code, objection.detail}}, objection.field);
}

std::optional<Failure> change_once(Arcade& arcade, const Call& call,
                                   const Tournaments::Change& change) {
  const HttpRequest& request = call.request;
  if (request.idempotency_key.empty()) return arcade.tournaments.change(call.subject, change);
  const std::string hash = hash_token(request.target + " " + request.idempotency_key);
  return arcade.tournaments.change(
      call.subject,
      [&](Transaction& db, Tournament& event, WallTime now) -> std::optional<Failure> {
        if (stored::has_order(db, event.id, hash)) return std::nullopt;
        auto failure = change(db, event, now);
        if (!failure) stored::add_order(db, event.id, hash);
        return failure;
      });
}

Failure unknown_entrant(const std::string& id) {
  return {"unknown_entrant", "the tournament has no entrant " + quote(id)};
}

}  // namespace tickproof::routes
