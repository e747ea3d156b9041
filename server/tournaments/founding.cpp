#include "server/tournaments/founding.hpp"

#include <spdlog/spdlog.h>

#include "server/arcade.hpp"
#include "server/limits.hpp"
#include "server/store/entrants.hpp"
#include "server/store/tournaments.hpp"
#include "server/tournaments/codes.hpp"
#include "server/tournaments/entry.hpp"
#include "server/tournaments/organising.hpp"
#include "server/tournaments/timetable.hpp"
#include "sim/core/json_writer.hpp"

namespace tickproof {
namespace {

/// The first, unless the game can generate one whose solution is not known already.
const Preset& daily_preset(const Listing& listing) {
  std::vector<const Preset*> generated;
  for (const Preset& preset : listing.presets) {
    if (preset.generated) generated.push_back(&preset);
  }
  return generated.empty() ? listing.presets.front() : *generated[generated.size() / 2];
}

/// Of the games whose seeds can be shared, one after another. Nothing if there is none.
std::optional<Discipline> game_of_the_day(const Catalogue& catalogue, LocalTime day) {
  std::vector<Choice> choices;
  for (const Listing& listing : catalogue.listings()) {
    const Preset& preset = daily_preset(listing);
    const bool ranks = preset.ranked || preset.generated;
    if (!listing.game->fresh_seeds_only && ranks) choices.push_back({&listing, &preset});
  }
  if (choices.empty()) return std::nullopt;
  const Choice& choice = choices[static_cast<std::size_t>(day / limits::day_ms) % choices.size()];
  return discipline_of(*choice.outline(nullptr, {}), *choice.preset);
}

void set_times(Tournament& event, const Repeat& edition) {
  event.starts_at = start_of(edition);
  if (!event.terms.head_to_head()) event.ends_at = end_of(edition);
  event.renews_at = start_of(following(edition));
  event.repeat = edition;
}

/// The secret comes from the system's entropy alone, so no date or other server gives it away.
void store_new(Arcade& arcade, Transaction& db, Tournament& event, WallTime now) {
  event.id = arcade.entropy.id();
  event.secret = arcade.entropy.seed();
  event.created_at = now;
  event.due_at = event.starts_at;
  stored::add_tournament(db, event);
}

void carry_roster_over(Transaction& db, const TournamentId& last, Tournament& next) {
  for (Member& member : stored::members_changed_since(db, last, 0)) {
    const Entrant& was = member.entrant;
    if (!member.membership.on_roster || was.status == Status::removed) continue;
    member.membership.number = static_cast<std::size_t>(next.size++);
    member.entrant = {.id = was.id,
                      .name = was.name,
                      .bot = was.bot,
                      .granted = std::vector<int>(next.terms.games.size())};
    stored::save_member(db, next.id, member);
  }
  stored::save_tournament(db, next);
}

/// Of an edition that repeats, and whose successor has not been made.
Repeat timetable_of(const Tournament& event) {
  Repeat repeat = event.repeat.value_or(Repeat{});
  repeat.last_offset = following(repeat).start - event.renews_at.value_or(0);
  if (!is_zone(repeat.zone)) {
    spdlog::error(
        "this system has no time zone {}, so tournament {} will miss its clock changes; install "
        "tzdata",
        quote(repeat.zone), log_name(event));
  }
  return repeat;
}

/// A new edition has the newest rules, whatever the last was played by.
Terms terms_after(const Catalogue& catalogue, Terms terms, const Repeat& edition) {
  terms.standings_rules = newest_standings_rules;
  if (edition.rotates) {
    if (auto game = game_of_the_day(catalogue, edition.start)) terms.games = {*game};
  }
  for (Discipline& discipline : terms.games) {
    if (const auto listing = catalogue.find_any(discipline.game)) {
      discipline.rules = (*listing)->game->rules;
    }
  }
  return terms;
}

TournamentId found_edition(Arcade& arcade, Transaction& db, const Tournament& last,
                           const Repeat& edition, WallTime now) {
  Tournament next{
      .series = last.series,
      .edition = last.edition + 1,
      .name = last.name,
      .terms = terms_after(arcade.catalogue, last.terms, edition),
      .visibility = last.visibility,
      .names = last.names,
      .cap = last.cap,
      .bots = last.bots,
  };
  set_times(next, edition);
  store_new(arcade, db, next, now);
  carry_roster_over(db, last.id, next);
  db.post({Notice::Kind::calendar, ""});
  return next.id;
}

/// Ends an edition at once, and makes the one that the timetable has for the present.
void replace_edition(Arcade& arcade, const TournamentId& id) {
  arcade.tournaments.change(id, [&](Transaction& db, Tournament& event, WallTime own_now) {
    if (!event.renews_at) return organiser::MaybeFailure();
    const WallTime now = arcade.clock.wall();
    event.next = found_edition(arcade, db, event, edition_at(timetable_of(event), now), now);
    event.renews_at.reset();
    return event.state == State::waiting ? organiser::cancel(event, own_now)
                                         : organiser::close(event, false, own_now);
  });
}

}  // namespace

Founded found_tournament(Arcade& arcade, const Plan& plan, const PlayerId& organiser) {
  Tournament event;
  const std::string key = arcade.entropy.token();
  arcade.store.write([&](Transaction& db) {
    event = plan.tournament;
    do {
      event.series = arcade.entropy.id();
    } while (!stored::add_series(db, event.series, new_join_code(arcade.entropy), hash_token(key)));
    stored::add_organiser(db, event.series, organiser);
    store_new(arcade, db, event, arcade.clock.wall());
    Door(db, event, arcade.entropy).add_to_roster(plan.roster);
    stored::save_tournament(db, event);
    post_listing_of(db, event);
    db.post({Notice::Kind::calendar, ""});
  });
  spdlog::info("tournament {} is made", log_name(event));
  arcade.tournaments.do_what_is_due(event.id);
  return {event.id, key};
}

void found_daily_challenge(Arcade& arcade) {
  const WallTime now = arcade.clock.wall();
  const Repeat today{Every::day, "UTC", now - (now % limits::day_ms), limits::day_ms, true};
  const auto game = game_of_the_day(arcade.catalogue, today.start);
  if (!game) return;
  Tournament event{
      .series = "daily",
      .name = "Daily challenge",
      .terms = {.games = {*game}, .attempts = 3, .grace_ms = 2 * limits::minute_ms},
      .visibility = Visibility::listed,
      .cap = limits::entrants,
      .bots = false,
  };
  set_times(event, today);
  arcade.store.write([&](Transaction& db) {
    // No key has an empty hash, so only the admin can change it.
    if (stored::add_series(db, event.series, "DAILY", "")) store_new(arcade, db, event, now);
  });
  const auto latest = arcade.store.read(stored::tournament_with_code, std::string("DAILY"));
  if (latest && !arcade.catalogue.find(latest->terms.games.front().game)) {
    replace_edition(arcade, latest->id);
  }
  arcade.steward.wake();
}

std::optional<TournamentId> found_next_edition(Arcade& arcade, Transaction& db,
                                               const Tournament& last, WallTime now) {
  if (!last.repeat) return std::nullopt;
  return found_edition(arcade, db, last, next_edition(timetable_of(last), now), now);
}

bool renew_editions_from_the_future(Arcade& arcade) {
  const auto ids =
      arcade.store.read(stored::editions_made_after, arcade.clock.wall() + limits::hour_ms);
  for (const TournamentId& id : ids) {
    spdlog::warn("the clock has gone back, so tournament {} makes way for today's edition",
                 shortened(id));
    replace_edition(arcade, id);
  }
  return !ids.empty();
}

}  // namespace tickproof
