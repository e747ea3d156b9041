#include "replays/quick_reader.hpp"
#include "replays/reader.hpp"
#include "server/api/routes.hpp"
#include "server/arcade.hpp"
#include "server/limits.hpp"
#include "server/scores/submission.hpp"
#include "server/scores/tickets.hpp"
#include "server/store/tickets.hpp"
#include "server/tournaments/playing.hpp"

namespace tickproof::routes {
namespace {

Result<Submission> submission_in(const Arcade& arcade, const Call& call) {
  const Player& player = call.caller.player;
  if (const auto ticket = call.parameter("ticket")) {
    return Submission{player, *ticket, read_replay(arcade.catalogue, call.request.body),
                      call.received_at};
  }
  // Not `json_body`: nearly all of this body is the replay, so bad JSON is a damaged one.
  auto quick = read_quickly(arcade.catalogue, call.request.body, "replay");
  const auto body = quick ? quick->document : parse_json(call.request.body);
  if (!body) return body.error();
  Fields fields(**body, "the body", "bad_request");
  const TicketId ticket = fields.text("ticket");
  const Json* replay = fields.require("replay");
  if (fields.failed()) return fields.failure();
  return Submission{
      player, ticket,
      quick ? std::move(quick->replay) : read_parsed_replay(arcade.catalogue, *replay),
      call.received_at};
}

}  // namespace

Reply take_ticket(Arcade& arcade, const Call& call) {
  Body body = call.body();
  const std::string game = body.text("game");
  const auto preset = body.optional_text("preset");
  const auto tournament = body.optional_text("tournament");
  const bool pace_required = body.flag("pace_required");
  // Ignoring these would give a ticket for something other than what was asked for.
  if (body.find("config") != nullptr || body.find("seed") != nullptr) {
    body.fail("a ticket takes its config from a preset, and its seed from the server");
  }
  if (body.failed()) return body.failure();

  const auto ticket = [&]() -> Result<Ticket> {
    const Player& player = call.caller.player;
    if (tournament) {
      return ticket_in_tournament(arcade, {*tournament, game, preset, player, call.request.address},
                                  pace_required);
    }
    const auto choice = arcade.catalogue.choose(game, preset);
    if (!choice) return choice.error();
    return issue_ticket(arcade, player, *choice, pace_required);
  }();
  if (!ticket) return ticket.error();
  return json_response(document::ticket(*ticket), 201);
}

Reply list_tickets(Arcade& arcade, const Call& call) {
  if (const auto text = call.parameter("seed")) {
    const auto seed = Seed::from_hex(*text);
    if (!seed) return bad_parameter("seed", "64 hex digits", *text);
    return json_response(document::tickets(
        arcade.store.read(stored::tickets_with_seed, call.caller.player.id, *seed)));
  }
  return json_response(document::tickets(
      arcade.store.read(stored::open_tickets, call.caller.player.id, call.received_at,
                        static_cast<std::size_t>(limits::page_entries))));
}

Reply submit_score(Arcade& arcade, const Call& call) {
  Result<Submission> submission = submission_in(arcade, call);
  if (!submission) return submission.error();
  Result<Proof, Flaw> proof = prove(arcade, std::move(*submission));
  if (!proof) return flaw_response(proof.error());
  return HttpResponse{.rest = [&arcade, proof = std::move(*proof)] {
    const auto receipt = redeem(arcade, proof);
    if (!receipt) return flaw_response(receipt.error());
    return json_response(document::receipt(*receipt), 201);
  }};
}

}  // namespace tickproof::routes
