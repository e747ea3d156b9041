#include "server/tournaments/tournaments.hpp"

#include <spdlog/spdlog.h>

#include "server/arcade.hpp"
#include "server/limits.hpp"
#include "server/store/entrants.hpp"
#include "server/store/tournaments.hpp"
#include "server/tournaments/codes.hpp"
#include "server/tournaments/lifecycle.hpp"
#include "sim/core/json_writer.hpp"

namespace tickproof {
namespace {

/// Takes in the entrants that have changed, and works out again what follows from them.
std::optional<Failure> bring_up_to_date(Sheet& sheet, Tournament latest,
                                        std::vector<Member> changed) {
  const bool is_same = changed.empty() && latest.rounds == sheet.tournament.rounds &&
                       latest.rounds_played == sheet.tournament.rounds_played;
  sheet.tournament = std::move(latest);
  if (is_same) return std::nullopt;

  for (Member& member : changed) {
    const std::size_t number = member.membership.number;
    sheet.entrants.resize(std::max(sheet.entrants.size(), number + 1));
    sheet.memberships.resize(sheet.entrants.size());
    sheet.entrants[number] = std::move(member.entrant);
    sheet.memberships[number] = std::move(member.membership);
  }
  if (sheet.tournament.rounds > 0) {
    Bracket& bracket =
        sheet.bracket ? *sheet.bracket : sheet.bracket.emplace(sheet.programme, sheet.entrants);
    while (bracket.played() < sheet.tournament.rounds_played) {
      if (auto failure = bracket.play_round(sheet.entrants)) return failure;
    }
    sheet.standings = bracket.standings(sheet.entrants);
  } else {
    sheet.standings = standings_by_score(sheet.programme, sheet.entrants);
  }
  sheet.lines.assign(sheet.entrants.size(), 0);
  for (std::size_t number = 0; const Placing& line : sheet.standings) {
    sheet.lines[line.entrant] = ++number;
  }
  return std::nullopt;
}

/// What the list of tournaments shows, of all that can change.
auto as_listed(const Tournament& event) {
  return std::tie(event.name, event.state, event.size, event.starts_at, event.ends_at, event.next,
                  event.rounds_played);
}

}  // namespace

struct Tournaments::Transition {
  Tournament before;
  Tournament after;
};

struct Tournaments::Kept {
  std::mutex mutex;
  std::unique_ptr<Sheet> sheet;
  /// Apart from the sheet's, so that standings can be read while a map is being generated.
  std::mutex programme_mutex;
  std::optional<Programme> programme;
};

Failure unknown_tournament(const std::string& id_or_code) {
  return {"unknown_tournament", "there is no tournament " + quote(id_or_code)};
}

Failure too_many_wrong_codes() {
  return {"rate_limited", "too many wrong codes were tried from this address; try again shortly"};
}

std::string log_name(const Tournament& tournament) {
  return shortened(tournament.id) + " " + quote(tournament.name);
}

void post_listing_of(Transaction& db, const Tournament& tournament) {
  db.post(topic::notice(topic::tournament(tournament.id)));
  if (tournament.visibility == Visibility::listed) db.post(topic::notice(topic::tournaments()));
}

Result<Tournament> Tournaments::find(const std::string& id_or_code, const std::string& address) {
  Store& store = arcade_->store;
  auto found = store.read(stored::tournament, id_or_code);
  if (!found) {
    if (arcade_->code_guesses.take(address)) return too_many_wrong_codes();
    found = store.read(stored::tournament_with_code, tidy_code(id_or_code));
    if (!found) return unknown_tournament(id_or_code);
    arcade_->code_guesses.give_back(address);
  }
  if (found->due_at.value_or(never) > arcade_->clock.wall()) return std::move(*found);
  // The steward will be here in a moment, but no answer may be out of date.
  if (auto failure = do_what_is_due(found->id)) return *failure;
  return find(id_or_code, address);
}

std::optional<Failure> Tournaments::change(const TournamentId& id, const Change& change) {
  Transition transition;
  auto failure =
      arcade_->store.write([&](Transaction& db) { return apply(db, id, change, transition); });
  const auto& [before, after] = transition;
  if (after.state != before.state) {
    spdlog::info("tournament {} is {}", log_name(after), word_for(after.state));
    if (after.state == State::running) generate_ahead(after);
  }
  arcade_->bulletin.try_to_catch_up();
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
  stored::take_turn_on_tournament(db, id);
  auto stored = stored::tournament(db, id);
  if (!stored) return unknown_tournament(id);
  before = *stored;
  after = std::move(*stored);
  const Lifecycle lifecycle(*arcade_, db, after);
  lifecycle.do_what_is_due();
  auto refusal = change(db, after, lifecycle.now());
  lifecycle.do_what_is_due();
  lifecycle.save(before);
  if (as_listed(after) != as_listed(before)) {
    post_listing_of(db, after);
  } else if (!refusal) {
    db.post(topic::notice(topic::tournament(id)));
  }
  if (after.due_at != before.due_at) db.post({Notice::Kind::calendar, ""});
  return refusal;
}

std::optional<Failure> Tournaments::do_what_is_due(const TournamentId& id) {
  return change(id, [](Transaction& /*db*/, Tournament& /*event*/, WallTime /*now*/) {
    return std::nullopt;
  });
}

Result<OpenSheet> Tournaments::sheet(const TournamentId& id) {
  const std::shared_ptr<Kept> kept = kept_for(id);
  OpenSheet open;
  open.keeps_ = kept;
  open.lock_ = std::unique_lock(kept->mutex);

  // It is put back once it is whole, so that a failure leaves nothing half done.
  std::unique_ptr<Sheet> sheet = std::move(kept->sheet);
  const std::int64_t version = sheet ? sheet->tournament.version : 0;
  auto [latest, changed] = arcade_->store.read([&](Transaction& db) {
    return std::pair(stored::tournament(db, id), stored::members_changed_since(db, id, version));
  });
  if (!latest) return unknown_tournament(id);
  if (!sheet) {
    Result<Programme> programme = Programme::of(arcade_->catalogue, latest->terms, latest->secret);
    if (!programme) return programme.error();
    sheet = std::make_unique<Sheet>(Sheet{.programme = std::move(*programme)});
  }
  if (auto failure = bring_up_to_date(*sheet, std::move(*latest), std::move(changed))) {
    return *failure;
  }
  open.sheet_ = sheet.get();
  kept->sheet = std::move(sheet);
  return open;
}

Result<Programme> Tournaments::programme(const Tournament& tournament, std::size_t game) {
  const std::shared_ptr<Kept> kept = kept_for(tournament.id);
  const std::scoped_lock lock(kept->programme_mutex);
  std::optional<Programme>& programme = kept->programme;
  if (!programme) {
    Result<Programme> outline =
        Programme::of(arcade_->catalogue, tournament.terms, tournament.secret);
    if (!outline) return outline;
    programme = std::move(*outline);
  }
  if (auto failure = programme->fill_in(game)) return *failure;
  return *programme;
}

void Tournaments::forget_all() {
  const std::scoped_lock lock(mutex_);
  kept_.clear();
}

void Tournaments::generate_ahead(const Tournament& tournament) {
  for (std::size_t game = 0; game < tournament.terms.games.size(); ++game) {
    if (!tournament.terms.games[game].generated) continue;
    // If this is turned away or fails, the first attempt does the same.
    static_cast<void>(arcade_->solvers.try_run(
        [this, tournament, game] { static_cast<void>(programme(tournament, game)); }));
  }
}

std::shared_ptr<Tournaments::Kept> Tournaments::kept_for(const TournamentId& id) {
  const std::scoped_lock lock(mutex_);
  const auto found = std::ranges::find(kept_, id, &decltype(kept_)::value_type::first);
  if (found != kept_.end()) {
    kept_.splice(kept_.begin(), kept_, found);
  } else {
    kept_.emplace_front(id, std::make_shared<Kept>());
    if (kept_.size() > limits::cached_tournaments) kept_.pop_back();
  }
  return kept_.front().second;
}

}  // namespace tickproof
