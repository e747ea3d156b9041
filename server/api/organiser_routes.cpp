#include "server/api/routes.hpp"
#include "server/api/tournament_replies.hpp"
#include "server/cluster/whereabouts.hpp"
#include "server/store/attempts.hpp"
#include "server/store/entrants.hpp"
#include "server/store/tournaments.hpp"
#include "server/tournaments/entrant_runs.hpp"
#include "server/tournaments/entry.hpp"
#include "server/tournaments/organising.hpp"
#include "sim/core/json_writer.hpp"

/// What only an organiser or the admin may do to a tournament, and how one becomes its organiser.
namespace tickproof::routes {
namespace {

using Change = Tournaments::Change;
using MaybeFailure = std::optional<Failure>;

/// `steer(event, now)`, which needs no more of the store than the tournament itself.
template <class Steer>
Change steering(const Steer& steer) {
  return
      [steer](Transaction& /*db*/, Tournament& event, WallTime now) { return steer(event, now); };
}

/// `edit(door, event, member)` of the entrant in the call's address.
template <class Edit>
Change editing(Arcade& arcade, const Call& call, const Edit& edit) {
  return
      [&arcade, &call, edit](Transaction& db, Tournament& event, WallTime /*now*/) -> MaybeFailure {
        auto member = stored::member(db, event.id, stored::By::id, call.part);
        if (!member || member->entrant.status == Status::removed) return unknown_entrant(call.part);
        Door door(db, event, arcade.entropy);
        if (MaybeFailure failure = edit(door, event, *member)) return failure;
        save_entrant(db, event.id, *member);
        return std::nullopt;
      };
}

Reply set_disqualified(Arcade& arcade, const Call& call, bool disqualified) {
  return change_by_form(arcade, call, {"reason"}, show_entrant, [&](Form& form) {
    const std::string reason = form.reason("reason").value_or("");
    return editing(arcade, call, [=](Door& /*door*/, const Tournament& event, Member& member) {
      return organiser::set_disqualified(event, member.entrant, disqualified, reason);
    });
  });
}

Reply change_grant(Arcade& arcade, const Call& call, int more) {
  return change_by_form(arcade, call, {"game"}, show_entrant, [&](Form& form) {
    const auto game = form.number("game", any_count);
    return editing(arcade, call, [=](Door& /*door*/, const Tournament& event, Member& member) {
      return organiser::grant_attempts(event, member.entrant, game, more);
    });
  });
}

Reply set_attempt_voided(Arcade& arcade, const Call& call, bool voided) {
  return change_by_form(arcade, call, {"reason"}, show_tournament, [&](Form& form) {
    const auto reason = voided ? std::optional(form.reason("reason").value_or("")) : std::nullopt;
    return [&call, reason](Transaction& db, Tournament& event, WallTime /*now*/) -> MaybeFailure {
      if (stored::set_voided_in(db, event.id, call.part, reason)) return std::nullopt;
      return Failure{"unknown_run", "the tournament has no finished run " + quote(call.part)};
    };
  });
}

}  // namespace

Reply change_tournament(Arcade& arcade, const Call& call) {
  const auto read = [](Form& form) {
    const auto name = form.title("name");
    const auto locked = form.flag("locked");
    const auto repeat = form.flag("repeat");
    if (repeat == true) form.refuse("repeat", "repeat can only be set to false");
    return steering([=](Tournament& event, WallTime /*now*/) -> MaybeFailure {
      if (repeat.has_value()) {
        if (auto failure = organiser::stop_repeating(event)) return failure;
      }
      event.name = name.value_or(event.name);
      event.locked = locked.value_or(event.locked);
      return std::nullopt;
    });
  };
  return change_by_form(arcade, call, {"name", "locked", "repeat"}, show_tournament, read,
                        "bad_tournament");
}

Reply start_tournament(Arcade& arcade, const Call& call) {
  return change_by_form(arcade, call, {}, show_tournament, [](Form& /*form*/) {
    return [](Transaction& db, Tournament& event, WallTime now) {
      return organiser::start(event, stored::field_size(db, event.id), now);
    };
  });
}

Reply extend_tournament(Arcade& arcade, const Call& call) {
  return change_by_form(arcade, call, {"seconds"}, show_tournament, [](Form& form) {
    if (!form.has("seconds")) form.refuse("seconds", "the request needs the key \"seconds\"");
    const Millis more = form.seconds("seconds", limits::tournament_seconds).value_or(0);
    return steering(
        [=](Tournament& event, WallTime now) { return organiser::extend(event, more, now); });
  });
}

Reply advance_tournament(Arcade& arcade, const Call& call) {
  return change_by_form(arcade, call, {"round"}, show_tournament, [](Form& form) {
    const auto round = form.number("round", {1, any_count.max});
    return steering([=](Tournament& event, WallTime now) {
      return organiser::advance(event, round.value_or(event.open_round()), now);
    });
  });
}

Reply close_tournament(Arcade& arcade, const Call& call) {
  return change_by_form(arcade, call, {"grace"}, show_tournament, [](Form& form) {
    const bool grace = form.flag("grace").value_or(true);
    return steering(
        [=](Tournament& event, WallTime now) { return organiser::close(event, grace, now); });
  });
}

Reply cancel_tournament(Arcade& arcade, const Call& call) {
  return change_by_form(arcade, call, {}, show_tournament,
                        [](Form& /*form*/) { return steering(organiser::cancel); });
}

Reply delete_tournament(Arcade& arcade, const Call& call) {
  arcade.store.write([&](Transaction& db) {
    stored::take_turn_on_tournament(db, call.subject);
    const auto event = stored::tournament(db, call.subject);
    if (!event) return;
    for (const std::string& claim : stored::open_claims(db, event->id)) stop_run(arcade, db, claim);
    stored::delete_tournament(db, event->id);
    post_listing_of(db, *event);
  });
  arcade.bulletin.try_to_catch_up();
  arcade.store.erase_traces();
  return no_content();
}

Reply renew_recovery_key(Arcade& arcade, const Call& call) {
  const std::string key = arcade.entropy.token();
  const auto renew = [&](Transaction& db, Tournament& event, WallTime /*now*/) {
    stored::set_recovery_hash(db, event.series, hash_token(key));
    return std::nullopt;
  };
  if (auto failure = arcade.tournaments.change(call.subject, renew)) return *failure;
  return tournament_reply(arcade, call, call.subject, key);
}

Reply recover_tournament(Arcade& arcade, const Call& call) {
  return change_by_form(arcade, call, {"key"}, show_tournament, [&](Form& form) {
    const std::string hash = hash_token(form.text("key"));
    return [&call, hash](Transaction& db, Tournament& event, WallTime /*now*/) -> MaybeFailure {
      if (!stored::has_recovery_hash(db, event.series, hash)) {
        return Failure{"wrong_code", "that is not this tournament's latest recovery key"};
      }
      stored::add_organiser(db, event.series, call.caller.player.id);
      return std::nullopt;
    };
  });
}

Reply add_to_roster(Arcade& arcade, const Call& call) {
  return change_by_form(arcade, call, {"names"}, show_tournament, [&](Form& form) {
    return [&arcade, names = form.names("names")](Transaction& db, Tournament& event,
                                                  WallTime /*now*/) -> MaybeFailure {
      if (event.names != Names::roster) return Failure{"wrong_state", "it has no roster"};
      return Door(db, event, arcade.entropy).add_to_roster(names);
    };
  });
}

Reply rename_entrant(Arcade& arcade, const Call& call) {
  return change_by_form(arcade, call, {"name"}, show_entrant, [&](Form& form) {
    const auto name = form.optional_text("name");
    return editing(arcade, call, [=](Door& door, const Tournament& /*event*/, Member& member) {
      return door.rename(member, name);
    });
  });
}

Reply remove_entrant(Arcade& arcade, const Call& call) {
  return change_by_form(arcade, call, {"reason"}, show_entrant, [&](Form& form) {
    const std::string reason = form.reason("reason").value_or("");
    return editing(arcade, call, [=](Door& door, const Tournament& /*event*/, Member& member) {
      door.remove(member, reason);
      return std::nullopt;
    });
  });
}

Reply release_entrant(Arcade& arcade, const Call& call) {
  return change_by_form(arcade, call, {}, show_entrant, [&](Form& /*form*/) {
    return editing(arcade, call, [](Door& door, const Tournament& /*event*/, Member& member) {
      door.release(member);
      return std::nullopt;
    });
  });
}

Reply end_attempts(Arcade& arcade, const Call& call) {
  return change_by_form(arcade, call, {}, show_entrant, [&](Form& /*form*/) {
    return [&call](Transaction& db, Tournament& event, WallTime /*now*/) -> MaybeFailure {
      const auto member = stored::member(db, event.id, stored::By::id, call.part);
      if (!member) return unknown_entrant(call.part);
      end_open_attempts(db, member->entrant);
      return std::nullopt;
    };
  });
}

Reply grant_attempt(Arcade& arcade, const Call& call) { return change_grant(arcade, call, 1); }
Reply revoke_attempt(Arcade& arcade, const Call& call) { return change_grant(arcade, call, -1); }
Reply disqualify_entrant(Arcade& arcade, const Call& call) {
  return set_disqualified(arcade, call, true);
}
Reply reinstate_entrant(Arcade& arcade, const Call& call) {
  return set_disqualified(arcade, call, false);
}
Reply void_attempt(Arcade& arcade, const Call& call) {
  return set_attempt_voided(arcade, call, true);
}
Reply restore_attempt(Arcade& arcade, const Call& call) {
  return set_attempt_voided(arcade, call, false);
}

}  // namespace tickproof::routes
