#include "server/scores/submission.hpp"

#include <fmt/core.h>

#include "replays/pace.hpp"
#include "replays/reader.hpp"
#include "replays/verifier.hpp"
#include "server/arcade.hpp"
#include "server/store/attempts.hpp"
#include "server/store/runs.hpp"
#include "server/store/tickets.hpp"
#include "server/tournaments/playing.hpp"

namespace tickproof {
namespace {

using Receipt = document::Receipt;

Result<Ticket, Flaw> ticket_of(Store& store, const Submission& submission) {
  if (auto banned = check_not_banned(submission.player)) return Flaw{*banned};
  const auto ticket = store.read(stored::ticket, submission.ticket);
  if (!ticket) return Flaw{{"unknown_ticket", "there is no ticket " + quote(submission.ticket)}};
  const PlayerId& player = submission.player.id;
  if (ticket->tournament ? !store.read(stored::holds_entrant_of, player, ticket->id)
                         : ticket->player.id != player) {
    return Flaw{{"not_your_ticket", "the ticket was issued to another player"}};
  }
  if (!ticket->run && submission.received_at >= ticket->expires_at) {
    return Flaw{{"ticket_expired", "the ticket expired at " + rfc3339(ticket->expires_at)}};
  }
  return *ticket;
}

Flaw wrong_game(const Ticket& ticket) {
  return {{"wrong_game", "the ticket is for " + ticket.game + ", and the replay is not"}};
}

/// Gives the ticket's own config, if the replay starts as the ticket says.
Result<Config, Flaw> check_start(const RunSpec& spec, const Ticket& ticket) {
  if (spec.game->id != ticket.game) return wrong_game(ticket);
  if (spec.seed.bytes != ticket.seed.bytes) {
    return Flaw{{"wrong_seed", "the replay was not played on the ticket's seed"}};
  }
  if (spec.rules != ticket.rules) {
    return Flaw{{"wrong_config",
                 fmt::format("the ticket is for rules {}, not {}", ticket.rules, spec.rules)}};
  }
  if (spec.setup) return Flaw{{"wrong_config", "the replay has a setup, and the ticket has none"}};

  const auto config = Config::from_text(*spec.game, ticket.config);
  if (!config || config->fingerprint() != spec.config.fingerprint()) {
    return Flaw{{"wrong_config", "the replay's config is not the ticket's, which is the preset " +
                                     quote(ticket.preset)}};
  }
  return *config;
}

/// Whoever could move the other seats could have them lose.
std::optional<Flaw> check_seats(const std::vector<Input>& inputs) {
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    if (inputs[i].seat == player_seat) continue;
    return Flaw{{"illegal_input", fmt::format("inputs[{}] is for seat {}, and a ticket is for "
                                              "seat {} alone",
                                              i, inputs[i].seat, player_seat)},
                inputs[i].t,
                i};
  }
  return std::nullopt;
}

Verdict play_on_ticket(Result<Replay, Flaw> replay, const Ticket& ticket) {
  if (!replay) {
    return replay.error().failure.code == "unknown_game" ? wrong_game(ticket) : replay.error();
  }
  const auto config = check_start(replay->spec, ticket);
  if (!config) return config.error();
  if (auto flaw = check_seats(replay->inputs)) return *flaw;
  // So that nothing of the sender's is stored but their inputs.
  replay->spec.config = *config;
  return verify(*replay);
}

Flaw not_paced(Millis length, Millis elapsed) {
  const auto seconds = [](Millis time) { return static_cast<double>(time) / limits::second_ms; };
  return {{"not_paced",
           fmt::format("the run lasts {:.1f} s and came {:.1f} s after its ticket, "
                       "which allows a difference of {:.1f} s",
                       seconds(length), seconds(elapsed), seconds(pace_tolerance(length)))}};
}

Receipt receipt_for(Arcade& arcade, StoredRun run, const Ticket& ticket) {
  const RunResult& result = run.result;
  Receipt receipt{{}, result.finished_at - ticket.issued_at, std::nullopt};
  if (run.card.tournament) {
    receipt.standing = settle_attempt(arcade, run.card);
  } else if (result.board && !result.voided) {
    receipt.standing = arcade.boards.standing(*result.board, ticket.player.id);
  }
  receipt.run = std::move(run);
  return receipt;
}

/// For a ticket that is used: its receipt if this is the run that used it.
Result<Receipt, Flaw> answer_retry(Arcade& arcade, const TicketId& id, const Verdict& verdict) {
  const Ticket ticket = arcade.store.read(stored::ticket, id).value_or(Ticket{});
  arcade.bulletin.catch_up();
  const RunId run_id = ticket.run.value_or("");
  const auto run = arcade.store.read(stored::run, run_id);
  if (verdict && run && run->result.end == verdict->position().now()) {
    const auto first =
        read_replay(arcade.catalogue, arcade.store.read(stored::replay, run_id).value_or(""));
    if (first && first->inputs == verdict->inputs()) return receipt_for(arcade, *run, ticket);
  }
  return Flaw{{"ticket_used", "the ticket was used for a different run, " + run_id}};
}

RunCard card_for(const Ticket& ticket, RunId id) {
  return {std::move(id),    ticket.player,
          ticket.game,      ticket.rules,
          ticket.preset,    std::string(run_kind::submitted),
          ticket.config,    ticket.seed.commitment(),
          ticket.tournament};
}

}  // namespace

Result<Proof, Flaw> prove(Arcade& arcade, Submission submission) {
  Result<Ticket, Flaw> ticket = ticket_of(arcade.store, submission);
  if (!ticket) return ticket.error();
  Verdict verdict = arcade.metrics.verifying(
      [&] { return play_on_ticket(std::move(submission.replay), *ticket); });
  // A retry that was cut off on its way should hear that, and not that the ticket is spent.
  if (!verdict && (!ticket->run || verdict.error().unreadable())) return verdict.error();
  return Proof{std::move(*ticket), std::move(verdict), submission.received_at};
}

Result<Receipt, Flaw> redeem(Arcade& arcade, const Proof& proof) {
  const auto& [ticket, verdict, received_at] = proof;
  if (ticket.run) return answer_retry(arcade, ticket.id, verdict);

  const Millis length = verdict->position().now();
  const Millis elapsed = received_at - ticket.issued_at;
  if (ticket.pace_required && !is_paced(length, elapsed)) return not_paced(length, elapsed);

  StoredRun run = finished_run(card_for(ticket, arcade.entropy.id()), *verdict, received_at);
  run.result.paced = is_paced(length, elapsed);
  if (auto failure = arcade.ledger.add_run(run, write_replay(record(*verdict)), ticket.id)) {
    if (failure->code == "ticket_used") return answer_retry(arcade, ticket.id, verdict);
    return Flaw{*failure};
  }
  return receipt_for(arcade, std::move(run), ticket);
}

}  // namespace tickproof
