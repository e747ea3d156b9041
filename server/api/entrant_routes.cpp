#include "server/api/routes.hpp"
#include "server/api/tournament_replies.hpp"
#include "server/base/entropy.hpp"
#include "server/base/rate_limit.hpp"
#include "server/tournaments/duel_setups.hpp"
#include "server/tournaments/lookup.hpp"
#include "server/tournaments/registration.hpp"
#include "server/tournaments/tournaments.hpp"

namespace tickproof::routes {
namespace {

struct EntrantHandlers {
  [[nodiscard]] std::optional<Failure> rejoin(const Call& call, Registration registration,
                                              const std::string& code) const {
    const std::string& address = call.request.address;
    if (code_guesses.take(address)) return too_many_wrong_codes();
    auto failure = registration.rejoin(call.caller.player, code);
    if (!failure || failure->code != "wrong_code") code_guesses.give_back(address);
    return failure;
  }

  Reply join_tournament(const Call& call) const {
    Body body = call.body();
    const auto name = body.optional_text("name");
    const auto code = body.optional_text("rejoin");
    if (body.failed()) return body.failure();

    const auto enter = [&](Transaction& db, Tournament& event, WallTime /*now*/) {
      Registration registration(db, event, entropy);
      return code ? rejoin(call, registration, *code) : registration.join(call.caller.player, name);
    };
    if (auto failure = tournaments.change(call.subject, enter)) return *failure;
    return replies.tournament(call);
  }

  Reply leave_tournament(const Call& call) const {
    const auto leave = [&](Transaction& db, Tournament& event, WallTime /*now*/) {
      return Registration(db, event, entropy).leave(call.caller.player.id);
    };
    if (auto failure = tournaments.change(call.subject, leave)) return *failure;
    return replies.tournament(call);
  }

  Reply list_entrants(const Call& call) const {
    const auto limit = call.limit();
    if (!limit) return limit.error();
    const auto offset = call.offset();
    if (!offset) return offset.error();
    const std::string part_of_key = search_key(call.parameter("name").value_or(""));

    return replies.from_snapshot(call, [&](const TournamentSnapshot& snapshot) {
      std::vector<std::size_t> places;
      std::optional<std::string> next;
      for (std::size_t place = *offset; place < snapshot.entrants.size() && !next; ++place) {
        if (snapshot.entrants[place].status == Status::removed) continue;
        if (snapshot.memberships[place].search_key.find(part_of_key) == std::string::npos) continue;
        if (places.size() < *limit) {
          places.push_back(place);
        } else {
          next = std::to_string(place);
        }
      }
      return json_response(
          document::entrants(snapshot, places, replies.reader_of(call, snapshot), next));
    });
  }

  Reply show_briefing(const Call& call) const {
    return replies.from_snapshot(call, [&](const TournamentSnapshot& snapshot) -> Reply {
      const Result<std::size_t> place = duellist_in(snapshot, call.caller.player);
      if (!place) return place.error();
      const auto match =
          start_preparing(snapshot.run_specs.round(snapshot.tournament.open_round()));
      if (!match) return match.error();
      return json_response(document::briefing(snapshot, *place, match->position()));
    });
  }

  Reply seal_setup(const Call& call) const {
    Body body = call.body();
    const std::int64_t round = body.integer("round", {1, any_count.max});
    const Json* side = body.require("setup");
    if (body.failed()) return body.failure();
    if (auto failure = setups.hand_in(call.subject, call.caller.player, round, *side)) {
      return *failure;
    }
    return replies.tournament(call);
  }

  Reply show_entrant(const Call& call) const { return replies.entrant(call); }

  Tournaments& tournaments;
  DuelSetups& setups;
  const TournamentReplies& replies;
  Entropy& entropy;
  RateLimit& code_guesses;
};

}  // namespace

Routes entrant_routes(Tournaments& tournaments, DuelSetups& setups,
                      const TournamentReplies& replies, Entropy& entropy, RateLimit& code_guesses) {
  const auto to = methods_of(EntrantHandlers{tournaments, setups, replies, entropy, code_guesses});
  return {
      {"GET", "/api/v1/tournaments/*/entrants", to(&EntrantHandlers::list_entrants), Work::query,
       Access::visitor},
      {"GET", "/api/v1/tournaments/*/entrants/*", to(&EntrantHandlers::show_entrant), Work::query,
       Access::visitor},
      {"POST", "/api/v1/tournaments/*/join", to(&EntrantHandlers::join_tournament), Work::query,
       Access::player, Rate::accounts},
      {"POST", "/api/v1/tournaments/*/leave", to(&EntrantHandlers::leave_tournament), Work::query,
       Access::player, Rate::accounts},
      {"GET", "/api/v1/tournaments/*/setup", to(&EntrantHandlers::show_briefing), Work::query,
       Access::player},
      {"PUT", "/api/v1/tournaments/*/setup", to(&EntrantHandlers::seal_setup), Work::query,
       Access::player, Rate::starts},
  };
}

}  // namespace tickproof::routes
