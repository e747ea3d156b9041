#include "protocol/game_documents.hpp"
#include "protocol/standings_documents.hpp"
#include "server/api/routes.hpp"
#include "server/api/tournament_replies.hpp"
#include "server/store/runs.hpp"
#include "server/store/tournaments.hpp"
#include "server/tournaments/founding.hpp"
#include "server/tournaments/qr_code.hpp"
#include "server/whole_number.hpp"
#include "sim/core/json_writer.hpp"

/// Making tournaments, and all that anybody may read of them.
namespace tickproof::routes {
namespace {

Result<stored::TournamentQuery> query_asked_for(const Call& call) {
  const auto limit = call.limit();
  if (!limit) return limit.error();
  const std::string state = call.parameter("state").value_or("open");
  if (state != "open" && state != "over") return bad_parameter("state", "open or over", state);
  const std::string whose = call.parameter("whose").value_or("public");
  if (whose != "public" && whose != "mine" && whose != "all") {
    return bad_parameter("whose", "public, mine or all", whose);
  }
  if (whose == "all" && !call.by_admin) {
    return Failure{"unauthorized", "whose=all needs the server's admin token"};
  }
  const PlayerId& player = call.caller.player.id;
  if (whose == "mine" && player.empty()) {
    return Failure{"unauthorized", "whose=mine needs a player's token"};
  }
  const auto mark = call.mark();
  if (!mark) return mark.error();
  return stored::TournamentQuery{
      state == "over", whose == "mine" ? std::optional(player) : std::nullopt,
      whose == "all",  mark->at,
      mark->id,        *limit + 1};
}

Result<std::size_t> offset_asked_for(const Call& call, const Sheet& sheet, std::size_t limit) {
  const auto around = call.parameter("around");
  if (!around || call.parameter("cursor")) return call.offset();
  auto place = sheet.held_by(*around);
  if (!place) place = sheet.entrant_with_id(*around);
  const auto back_from = [](std::size_t from, std::size_t steps) {
    return from - std::min(from, steps);
  };
  const std::size_t above = back_from(place ? sheet.lines[*place] : 0, 1);
  return std::min(back_from(above, limit / 2), back_from(sheet.standings.size(), limit));
}

HttpResponse found_and_show(Arcade& arcade, const Call& call, const Plan& plan) {
  const Founded founded = found_tournament(arcade, plan, call.caller.player.id);
  Reply reply = tournament_reply(arcade, call, founded.id, founded.recovery_key);
  if (!reply) return problem_response(reply.error());
  reply->status = 201;
  return std::move(*reply);
}

}  // namespace

Reply create_tournament(Arcade& arcade, const Call& call) {
  if (auto banned = check_not_banned(call.caller.player)) return *banned;
  const auto body = call.json_body();
  if (!body) return body.error();
  const auto plan = read_plan(arcade.catalogue, **body, arcade.clock.wall());
  if (!plan) return objection_response("bad_tournament", plan.error());
  if (plan->own_puzzles.empty()) return found_and_show(arcade, call, *plan);
  const auto solve_first = [&arcade, call, plan = *plan] {
    const auto objection = check_solvable(plan);
    return objection ? objection_response("bad_tournament", *objection)
                     : found_and_show(arcade, call, plan);
  };
  return HttpResponse{.rest = solve_first, .rest_is_slow = true};
}

Reply list_tournaments(Arcade& arcade, const Call& call) {
  const auto query = query_asked_for(call);
  if (!query) return query.error();
  std::vector<Tournament> listed = arcade.store.read(stored::tournaments, *query);
  std::optional<std::string> next;
  if (listed.size() == query->limit) {
    listed.pop_back();
    next = PageMark{listed.back().created_at, listed.back().id}.cursor();
  }
  return json_response(
      document::tournaments(listed, {arcade.public_url, arcade.clock.wall()}, next));
}

Reply show_tournament(Arcade& arcade, const Call& call) {
  return tournament_reply(arcade, call, call.subject);
}

Reply show_qr_code(Arcade& arcade, const Call& call) {
  return from_sheet(arcade, call, [&](const Sheet& sheet) {
    HttpResponse response =
        json_response(qr_code_svg(document::link_to(sheet.tournament, arcade.public_url)));
    response.content_type = "image/svg+xml";
    return response;
  });
}

Reply show_standings(Arcade& arcade, const Call& call) {
  const auto limit = call.limit();
  if (!limit) return limit.error();
  return from_sheet(arcade, call, [&](const Sheet& sheet) -> Reply {
    const auto offset = offset_asked_for(call, sheet, *limit);
    if (!offset) return offset.error();
    return json_response(document::standings(sheet, *offset, *limit));
  });
}

Reply export_standings(Arcade& arcade, const Call& call) {
  return from_sheet(arcade, call, [](const Sheet& sheet) {
    HttpResponse response = json_response(document::standings_csv(sheet));
    response.content_type = "text/csv; charset=utf-8";
    return as_download(std::move(response), "tickproof-" + sheet.tournament.code + ".csv");
  });
}

Reply export_tournament(Arcade& arcade, const Call& call) {
  // On a copy, so that the tournament's page need not wait for every replay to be read.
  const auto copy = [&]() -> Result<Sheet> {
    const Result<OpenSheet> open = arcade.tournaments.sheet(call.subject);
    if (!open) return open.error();
    if ((*open)->tournament.over()) return **open;
    return Failure{"sealed", "the export holds the secret, so it waits for the tournament's end"};
  }();
  if (!copy) return copy.error();
  Result<std::string> file = document::tournament_export(
      *copy, arcade.public_url,
      [&](const RunId& id) { return arcade.store.read(stored::replay, id); });
  if (!file) return file.error();
  return as_download(json_response(std::move(*file)),
                     "tickproof-" + copy->tournament.code + ".json");
}

Reply list_rounds(Arcade& arcade, const Call& call) {
  const auto text = call.parameter("round");
  const auto only = text ? whole_number(*text) : std::nullopt;
  if (text && !only) return bad_parameter("round", "a whole number", *text);
  return from_sheet(arcade, call, [&](const Sheet& sheet) {
    return json_response(document::rounds(sheet, only));
  });
}

Reply show_duel(Arcade& arcade, const Call& call) {
  const std::size_t dash = std::min(call.part.find('-'), call.part.size() - 1);
  const std::int64_t round = whole_number(call.part.substr(0, dash)).value_or(0);
  const std::int64_t table = whole_number(call.part.substr(dash + 1)).value_or(0);
  const Failure unknown{"unknown_run", "the tournament has fought no duel " + quote(call.part)};

  return from_sheet(arcade, call, [&](const Sheet& sheet) -> Reply {
    if (!sheet.bracket || !Range{1, sheet.bracket->played()}.contains(round)) return unknown;
    const Round& bouts = sheet.bracket->round(static_cast<int>(round));
    if (!Range{1, std::ssize(bouts)}.contains(table)) return unknown;
    const Bout& bout = bouts[static_cast<std::size_t>(table - 1)];
    if (!bout.scores) return unknown;
    const Result<Duel> duel = sheet.bracket->duel(static_cast<int>(round), bout, sheet.entrants);
    if (!duel) return duel.error();
    return json_response(document::duel(*duel));
  });
}

}  // namespace tickproof::routes
