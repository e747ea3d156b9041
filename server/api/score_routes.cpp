#include "replays/reader.hpp"
#include "server/api/routes.hpp"
#include "server/base/limits.hpp"
#include "server/runs/submissions.hpp"
#include "server/runs/tickets.hpp"
#include "server/store/store.hpp"
#include "server/store/tickets.hpp"
#include "sim/catalogue.hpp"

namespace tickproof::routes {
namespace {

struct ScoreHandlers {
  Result<Submission> submission_in(const Call& call) const {
    const Player& player = call.caller.player;
    if (const auto ticket = call.parameter("ticket")) {
      return Submission{player, *ticket, read_replay(catalogue, call.request.body),
                        call.received_at};
    }
    // Not `json_body`: nearly all of this body is the replay, so bad JSON is a damaged one.
    ReplayReader reader(catalogue);
    const auto body = reader.parse(call.request.body, "replay");
    if (!body) return body.error();
    Fields fields(**body, "the body", "bad_request");
    const TicketId ticket = fields.text("ticket");
    const Json* replay = fields.require("replay");
    if (fields.failed()) return fields.failure();
    return Submission{player, ticket, reader.read(*replay), call.received_at};
  }

  Reply take_ticket(const Call& call) const {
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
        return tickets.issue_in_tournament(
            {*tournament, game, preset, player, call.request.address}, pace_required);
      }
      const auto choice = catalogue.choose(game, preset);
      if (!choice) return choice.error();
      return tickets.issue(player, *choice, pace_required);
    }();
    if (!ticket) return ticket.error();
    return json_response(document::ticket(*ticket), 201);
  }

  Reply list_tickets(const Call& call) const {
    if (const auto text = call.parameter("seed")) {
      const auto seed = Seed::from_hex(*text);
      if (!seed) return bad_parameter("seed", "64 hex digits", *text);
      return json_response(
          document::tickets(store.read(stored::tickets_with_seed, call.caller.player.id, *seed)));
    }
    return json_response(
        document::tickets(store.read(stored::open_tickets, call.caller.player.id, call.received_at,
                                     static_cast<std::size_t>(limits::page_entries))));
  }

  Reply submit_score(const Call& call) const {
    Result<Submission> submission = submission_in(call);
    if (!submission) return submission.error();
    Result<Proof, Flaw> proof = submissions.prove(std::move(*submission));
    if (!proof) return flaw_response(proof.error());
    return HttpResponse{.rest = [this, proof = std::move(*proof)] {
      const auto receipt = submissions.redeem(proof);
      if (!receipt) return flaw_response(receipt.error());
      return json_response(document::receipt(*receipt), 201);
    }};
  }

  const Catalogue& catalogue;
  Store& store;
  Tickets& tickets;
  Submissions& submissions;
};

}  // namespace

Routes score_routes(const Catalogue& catalogue, Store& store, Tickets& tickets,
                    Submissions& submissions) {
  const auto to = methods_of(ScoreHandlers{catalogue, store, tickets, submissions});
  return {
      {"POST", "/api/v1/tickets", to(&ScoreHandlers::take_ticket), Work::query, Access::player,
       Rate::starts},
      {"GET", "/api/v1/tickets", to(&ScoreHandlers::list_tickets), Work::query, Access::player},
      {"POST", "/api/v1/scores", to(&ScoreHandlers::submit_score), Work::replay, Access::player,
       Rate::simulations},
  };
}

}  // namespace tickproof::routes
