#include "server/api/routes.hpp"
#include "server/api/tournament_replies.hpp"
#include "server/tournaments/entry.hpp"
#include "server/tournaments/setups.hpp"

/// Who is in a tournament, and what a player does there over HTTP.
namespace tickproof::routes {
namespace {

std::optional<Failure> rejoin(Arcade& arcade, const Call& call, Door door,
                              const std::string& code) {
  const std::string& address = call.request.address;
  if (arcade.code_guesses.take(address)) return too_many_wrong_codes();
  auto failure = door.rejoin(call.caller.player, code);
  if (!failure || failure->code != "wrong_code") arcade.code_guesses.give_back(address);
  return failure;
}

}  // namespace

Reply join_tournament(Arcade& arcade, const Call& call) {
  Body body = call.body();
  const auto name = body.optional_text("name");
  const auto code = body.optional_text("rejoin");
  if (body.failed()) return body.failure();

  const auto enter = [&](Transaction& db, Tournament& event, WallTime /*now*/) {
    Door door(db, event, arcade.entropy);
    return code ? rejoin(arcade, call, door, *code) : door.join(call.caller.player, name);
  };
  if (auto failure = arcade.tournaments.change(call.subject, enter)) return *failure;
  return show_tournament(arcade, call);
}

Reply leave_tournament(Arcade& arcade, const Call& call) {
  const auto leave = [&](Transaction& db, Tournament& event, WallTime /*now*/) {
    return Door(db, event, arcade.entropy).leave(call.caller.player.id);
  };
  if (auto failure = arcade.tournaments.change(call.subject, leave)) return *failure;
  return show_tournament(arcade, call);
}

Reply list_entrants(Arcade& arcade, const Call& call) {
  const auto limit = call.limit();
  if (!limit) return limit.error();
  const auto offset = call.offset();
  if (!offset) return offset.error();
  const std::string part_of_key = search_key(call.parameter("name").value_or(""));

  return from_sheet(arcade, call, [&](const Sheet& sheet) {
    std::vector<std::size_t> places;
    std::optional<std::string> next;
    for (std::size_t place = *offset; place < sheet.entrants.size() && !next; ++place) {
      if (sheet.entrants[place].status == Status::removed) continue;
      if (sheet.memberships[place].search_key.find(part_of_key) == std::string::npos) continue;
      if (places.size() < *limit) {
        places.push_back(place);
      } else {
        next = std::to_string(place);
      }
    }
    return json_response(document::entrants(sheet, places, reader_of(arcade, call, sheet), next));
  });
}

Reply show_entrant(Arcade& arcade, const Call& call) {
  return from_sheet(arcade, call, [&](const Sheet& sheet) -> Reply {
    const auto place = sheet.entrant_with_id(call.part);
    if (!place) return unknown_entrant(call.part);
    return json_response(document::entrant(sheet, *place, reader_of(arcade, call, sheet)));
  });
}

Reply show_briefing(Arcade& arcade, const Call& call) {
  return from_sheet(arcade, call, [&](const Sheet& sheet) -> Reply {
    const Result<std::size_t> place = duellist_in(sheet, call.caller.player);
    if (!place) return place.error();
    const auto match = start_preparing(sheet.programme.round(sheet.tournament.open_round()));
    if (!match) return match.error();
    return json_response(document::briefing(sheet, *place, match->position()));
  });
}

Reply seal_setup(Arcade& arcade, const Call& call) {
  Body body = call.body();
  const std::int64_t round = body.integer("round", {1, any_count.max});
  const Json* side = body.require("setup");
  if (body.failed()) return body.failure();
  if (auto failure = hand_in_setup(arcade, call.subject, call.caller.player, round, *side)) {
    return *failure;
  }
  return show_tournament(arcade, call);
}

}  // namespace tickproof::routes
