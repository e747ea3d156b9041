#include "server/tournaments/tournaments.hpp"

#include <spdlog/spdlog.h>

#include "server/base/invariant.hpp"
#include "server/store/attempts.hpp"
#include "server/store/erasure.hpp"
#include "server/store/ownership.hpp"
#include "server/store/tournaments.hpp"
#include "server/tournaments/lifecycle.hpp"
#include "server/tournaments/reporting.hpp"
#include "sim/core/json_writer.hpp"

namespace tickproof {
namespace {

/// What the list of tournaments shows, of all that can change.
auto as_listed(const Tournament& event) {
  return std::tie(event.name, event.state, event.size, event.starts_at, event.ends_at, event.next,
                  event.rounds_played);
}

/// Throwing here undoes the whole write, so a broken tournament is never stored.
void check_invariants(const Tournament& before, const Tournament& after) {
  invariant(!before.over() || after.state == before.state, "a tournament that is over stays so");
  invariant(after.state != State::waiting || before.state == State::waiting,
            "a tournament that has started never waits again");
  invariant(after.over() == after.closed_at.has_value(),
            "a tournament has a closing time just when it is over");
  invariant(after.rounds_played >= before.rounds_played && after.rounds_played <= after.rounds,
            "rounds are played in order, and no more of them than were drawn");
  invariant(after.size >= 0 && after.size <= after.cap, "a tournament holds no more than its cap");
}

}  // namespace

Failure unknown_tournament(const std::string& id_or_code) {
  return {"unknown_tournament", "there is no tournament " + quote(id_or_code)};
}

std::optional<Failure> Tournaments::change(const TournamentId& id, const Change& change) {
  Transition transition;
  auto failure = store_->write([&](Transaction& db) { return apply(db, id, change, transition); });
  const auto& [before, after] = transition;
  if (after.state != before.state) {
    spdlog::info("tournament {} is {}", log_name(after), word_for(after.state));
  }
  return failure;
}

std::optional<Failure> Tournaments::change_within(Transaction& db, const TournamentId& id,
                                                  const Change& change) {
  Transition transition;
  return apply(db, id, change, transition);
}

std::optional<Failure> Tournaments::apply(Transaction& db, const TournamentId& id,
                                          const Change& change, Transition& transition) {
  auto& [before, after] = transition;
  stored::lock_tournament(db, id);
  auto stored = stored::tournament(db, id);
  if (!stored) return unknown_tournament(id);
  before = *stored;
  after = std::move(*stored);

  const Lifecycle lifecycle(*editions_, db, after, clock_->wall());
  lifecycle.do_what_is_due();
  auto refusal = change(db, after, lifecycle.now());
  lifecycle.do_what_is_due();
  check_invariants(before, after);
  lifecycle.save(before);

  if (as_listed(after) != as_listed(before)) {
    post_listing_of(db, after);
  } else if (!refusal) {
    db.post(topic::notice(topic::tournament(id)));
  }
  if (after.due_at != before.due_at) db.post({Notice::Kind::schedule, ""});
  if (before.state == State::waiting && after.state == State::running &&
      std::ranges::any_of(after.terms.games, &TournamentGame::generated)) {
    db.post({Notice::Kind::needs_content, id});
  }
  return refusal;
}

std::optional<Failure> Tournaments::do_what_is_due(const TournamentId& id) {
  return change(id, [](Transaction& /*db*/, Tournament& /*event*/, WallTime /*now*/) {
    return std::nullopt;
  });
}

void Tournaments::remove(const TournamentId& id) {
  store_->write([&](Transaction& db) {
    stored::lock_tournament(db, id);
    const auto event = stored::tournament(db, id);
    if (!event) return;
    for (const std::string& claim : stored::open_claims(db, id)) stored::ask_to_stop(db, claim);
    stored::delete_tournament(db, id);
    post_listing_of(db, *event);
  });
  store_->erase_traces();
}

}  // namespace tickproof
