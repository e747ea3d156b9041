#include "server/tournaments/playing.hpp"

#include <spdlog/spdlog.h>

#include "server/arcade.hpp"
#include "server/store/attempts.hpp"
#include "server/store/custody.hpp"
#include "server/store/entrants.hpp"
#include "server/store/tickets.hpp"
#include "server/tournaments/entry.hpp"
#include "server/tournaments/lifecycle.hpp"
#include "server/tournaments/setups.hpp"
#include "sim/core/json_writer.hpp"
#include "sim/core/names.hpp"

namespace tickproof {
namespace {

using MaybeFailure = std::optional<Failure>;

/// A bid whose tournament and game have been found.
struct Fixture {
  Tournament event;
  Programme programme;
  std::size_t game = 0;
};

/// An attempt that has just been charged.
struct Charge {
  RunCard card;
  RunSpec spec;
  WallTime now = 0;
  WallTime last_moment = 0;
};

Result<Fixture> fixture_for(Arcade& arcade, const Bid& bid) {
  Result<Tournament> event = arcade.tournaments.find(bid.tournament, bid.address);
  if (!event) return event.error();
  const std::vector<Discipline>& games = event->terms.games;
  const auto game = std::ranges::find_if(games, [&](const Discipline& each) {
    return each.game == bid.game && bid.preset.value_or(each.preset) == each.preset;
  });
  if (game == games.end()) {
    const auto told = [](const Discipline& each) { return each.game + " (" + each.preset + ")"; };
    return Failure{"wrong_game", "this tournament plays " + list_names(games, told)};
  }
  const auto index = static_cast<std::size_t>(game - games.begin());
  Result<Programme> programme = arcade.tournaments.programme(*event, index);
  if (!programme) return programme.error();
  return Fixture{std::move(*event), std::move(*programme), index};
}

/// Only a run that could as well have been played outside the tournament.
bool suits_public_board(const Catalogue& catalogue, const Fixture& fixture, const RunSpec& spec) {
  const Tournament& event = fixture.event;
  const Discipline& discipline = event.terms.games[fixture.game];
  const auto choice = catalogue.choose(discipline.game, discipline.preset);
  return event.visibility == Visibility::listed && !event.terms.seals_runs() &&
         spec.game->rivals == nullptr && choice &&
         choice->preset->config.fingerprint() == spec.config.fingerprint();
}

RunCard card_for(const Fixture& fixture, const Player& player, const Entrant& entrant,
                 const RunSpec& spec, RunId id) {
  const Tournament& event = fixture.event;
  const Discipline& discipline = event.terms.games[fixture.game];
  return {
      .id = std::move(id),
      .player = {player.id, entrant.name, player.bot},
      .game = discipline.game,
      .rules = discipline.rules,
      .preset = discipline.preset,
      .kind = std::string(run_kind::live),
      .config = spec.config.text(),
      .commitment = spec.seed.commitment(),
      .tournament = TournamentTie{.id = event.id,
                                  .sealed = event.sealed(),
                                  .listed = event.visibility == Visibility::listed},
  };
}

/// The lowest, since a refund may have left a gap.
int unused_number(const Entrant& entrant, std::size_t game) {
  int number = 1;
  for (const Attempt& attempt : entrant.attempts) {
    if (attempt.game == game && attempt.number == number) ++number;
  }
  return number;
}

/// Counts and charges in one transaction, in which `also(db, charge)` runs too.
template <class Also>
MaybeFailure charge_attempt(Arcade& arcade, const Fixture& fixture, const Player& player,
                            Also also) {
  const auto work = [&](Transaction& db, Tournament& event, WallTime now) -> MaybeFailure {
    const auto member = stored::member(db, event.id, stored::By::holder, player.id);
    if (!member) return not_entered();
    const Entrant& entrant = member->entrant;
    if (auto refusal = check_may_play(event, entrant, player)) return refusal;
    if (attempts_left(event.terms, entrant, fixture.game) <= 0) {
      return Failure{"no_attempts", "you have used all your attempts at this game"};
    }

    const int number = unused_number(entrant, fixture.game);
    const RunSpec spec = fixture.programme.attempt(fixture.game, number, entrant.id);
    Charge charge{card_for(fixture, player, entrant, spec, arcade.entropy.id()), spec, now,
                  last_moment(event)};
    if (auto& tie = charge.card.tournament) {
      tie->attempt = number;
      tie->boarded = suits_public_board(arcade.catalogue, fixture, spec);
      stored::add_attempt(db, charge.card.id, {event.id, member->membership.number}, fixture.game,
                          *tie, now);
    }
    also(db, std::move(charge));
    return std::nullopt;
  };
  return arcade.tournaments.change(fixture.event.id, work);
}

Result<Admission> start_preparing_for(Arcade& arcade, const Fixture& fixture,
                                      const Player& player) {
  const Result<OpenSheet> open = arcade.tournaments.sheet(fixture.event.id);
  if (!open) return open.error();
  const Sheet& sheet = **open;
  const Result<std::size_t> place = duellist_in(sheet, player);
  if (!place) return place.error();
  const int round = sheet.tournament.open_round();
  Result<Match> match = start_preparing(fixture.programme.round(round));
  if (!match) return match.error();

  RunCard card =
      card_for(fixture, player, sheet.entrants[*place], match->spec(), arcade.entropy.id());
  card.kind = run_kind::practice;
  if (card.tournament) card.tournament->round = round;
  return journalled(arcade, std::move(card), std::move(*match));
}

template <class Write>
void end_attempt(Arcade& arcade, const RunCard& card, Tenure tenure, Write write) {
  if (!card.tournament) return;
  arcade.queries.run([&arcade, id = card.tournament->id, claim = card.id, tenure, write] {
    try {
      arcade.tournaments.change(id, [&](Transaction& db, Tournament& /*event*/, WallTime /*now*/) {
        const bool has_moved =
            !stored::close_journal(db, claim, tenure) && stored::custody_of(db, claim);
        if (!has_moved) write(db, claim);
        return std::nullopt;
      });
    } catch (const StoreError& error) {
      spdlog::error("cannot end the attempt of run {}: {}", shortened(claim), error.what());
    }
  });
}

}  // namespace

Result<Admission> start_in_tournament(Arcade& arcade, const Bid& bid) {
  const Result<Fixture> fixture = fixture_for(arcade, bid);
  if (!fixture) return fixture.error();
  const Terms& terms = fixture->event.terms;
  if (terms.head_to_head()) return start_preparing_for(arcade, *fixture, bid.player);
  if (terms.play != Play::live) {
    return Failure{"wrong_play", "this tournament takes submitted runs; ask for a ticket"};
  }

  std::vector<Charge> charged;
  std::string resume_token;
  const auto keep = [&](Transaction& db, Charge charge) {
    resume_token = arcade.entropy.token();
    stored::open_journal(db, charge.card, charge.spec, hash_token(resume_token), arcade.node.id());
    charged = {std::move(charge)};
  };
  if (auto refusal = charge_attempt(arcade, *fixture, bid.player, keep)) return *refusal;
  // With no setup, a game's rivals are the seed's own bots.
  Result<Match> match = Match::start(charged.front().spec);
  if (match) return Admission{std::move(charged.front().card), std::move(*match), resume_token};
  withdraw(arcade, charged.front().card);
  return match.error();
}

Result<Ticket> ticket_in_tournament(Arcade& arcade, const Bid& bid, bool pace_required) {
  const Result<Fixture> fixture = fixture_for(arcade, bid);
  if (!fixture) return fixture.error();
  const Terms& terms = fixture->event.terms;
  if (terms.play != Play::submitted) {
    return Failure{"wrong_play", "this tournament is played live, so it gives no tickets"};
  }

  Ticket ticket;
  const auto issue = [&](Transaction& db, Charge charge) {
    RunCard& card = charge.card;
    ticket = {.id = card.id,
              .player = card.player,
              .game = card.game,
              .rules = card.rules,
              .preset = card.preset,
              .config = std::move(card.config),
              .seed = charge.spec.seed,
              .pace_required = pace_required || terms.pace_required,
              .issued_at = charge.now,
              .expires_at = charge.last_moment,
              .tournament = card.tournament};
    stored::add_ticket(db, ticket);
  };
  if (auto refusal = charge_attempt(arcade, *fixture, bid.player, issue)) return *refusal;
  return ticket;
}

void lose_attempt(Arcade& arcade, const RunCard& card, Tenure tenure) {
  end_attempt(arcade, card, tenure, [](Transaction& db, const std::string& claim) {
    stored::close_attempt(db, claim, std::nullopt);
  });
}

void refund_attempt(Arcade& arcade, const RunCard& card, Tenure tenure) {
  end_attempt(arcade, card, tenure, stored::delete_attempt);
}

std::optional<Standing> settle_attempt(Arcade& arcade, const RunCard& card) {
  if (!card.tournament) return std::nullopt;
  const TournamentId& id = card.tournament->id;
  std::optional<Standing> standing;
  try {
    bool is_closing = false;
    if (const Result<OpenSheet> open = arcade.tournaments.sheet(id)) {
      const Sheet& sheet = **open;
      is_closing = sheet.tournament.state == State::closing;
      for (const Placing& line : sheet.standings) {
        if (std::ranges::count(sheet.entrants[line.entrant].attempts, card.id, &Attempt::run) > 0) {
          standing = {line.rank, {.score = line.score}, sheet.standings.size()};
          break;
        }
      }
    }
    if (is_closing) arcade.tournaments.do_what_is_due(id);
  } catch (const StoreError& error) {
    // The run is safe, and the steward will come to the close.
    spdlog::error("cannot rank run {}: {}", card.log_name(), error.what());
  }
  return standing;
}

}  // namespace tickproof
