#include "server/room/room.hpp"

#include <algorithm>

#include "server/base/invariant.hpp"
#include "server/base/limits.hpp"
#include "server/base/token.hpp"
#include "sim/core/notation.hpp"

namespace tickproof {

Failure bad_resume() { return {"bad_resume", "that is not this run's resume token"}; }

Failure not_the_player() { return {"no_run", "this socket is not playing the run"}; }

Room::Room(RunCard card, Match match, const std::string& resume_token, LinkPtr player, Millis now)
    : Room(std::move(card), std::move(match), hash_token(resume_token), JournalCursor{}, now) {
  orphaned_ = false;
  player->send(message::started(card_, resume_token, {&timeline_.shown(), player_seat, 0},
                                player->wants_views()));
  audience_.seat(std::move(player));
}

Room::Room(RunCard card, Match match, std::string resume_hash, const JournalCursor& cursor,
           Millis now)
    : card_(std::move(card)),
      resume_hash_(std::move(resume_hash)),
      fencing_token_(cursor.fencing_token),
      timeline_(std::move(match)),
      clock_(confirmed_time()),
      reporter_(cursor, now),
      cause_(cursor.pause == Cause::asked ? Cause::asked : Cause::server),
      orphaned_(true),
      ack_(cursor.ack),
      acted_at_(now),
      heard_at_(now),
      paused_at_(now) {
  if (cursor.begun) stage_ = timeline_.shown().over() ? Stage::over : Stage::paused;
}

void Room::receive(const LinkPtr& from, const message::FromClient& message, Millis now) {
  const bool from_player = from == audience_.player();
  allow_for_stall(now);
  if (from_player) heard_at_ = now;
  advance(now);

  if (const auto* ping = std::get_if<message::Ping>(&message)) {
    from->send(message::pong(ping->id, game_time(now)));
  } else if (const auto* resuming = std::get_if<message::Resume>(&message)) {
    resume(from, *resuming, now);
  } else if (std::holds_alternative<message::Watch>(message)) {
    audience_.admit(from, card_, match().position(),
                    stage_ == Stage::paused && rule() != ClockRule::untimed);
  } else if (from_player) {
    command(message, now);
  } else {
    from->send(message::error(not_the_player()));
  }
  if (from_player && paused_for(Cause::away)) go(now);
}

void Room::disconnect(const LinkPtr& link, Millis now) {
  audience_.dismiss(link);
  if (link != audience_.player()) return;
  update(now);
  unseat(now);
}

void Room::give_up(Millis now) {
  if (stage_ == Stage::waiting) stage_ = Stage::abandoned;
  quit(now);
}

void Room::reassign(Player player, std::string resume_hash, Millis now) {
  card_.player = std::move(player);
  if (resume_hash == resume_hash_) return;
  resume_hash_ = std::move(resume_hash);
  update(now);
  const LinkPtr older = audience_.player();
  if (!older || closed()) return;
  older->send_last(message::error({"replaced", "the run now waits for its player elsewhere"}));
  unseat(now);
}

Report Room::report(Millis now) {
  JournalCursor cursor{.t = confirmed_time(),
                       .inputs = match().position().inputs_taken(),
                       .ack = ack_,
                       .begun = begun(),
                       .pauses = match().pauses(),
                       .fencing_token = fencing_token_};
  if (stage_ == Stage::paused) cursor.pause = cause_;
  invariant(std::cmp_less_equal(cursor.inputs, ack_), "every recorded input was acknowledged");
  Report report = reporter_.report(match(), std::move(cursor), now);
  if (match().inputs().size() >= limits::evicted_from_inputs) timeline_.evict_inputs();
  return report;
}

std::optional<Report> Room::hand_over(Millis now, WallTime wall) {
  update(now);
  if (closed()) return std::nullopt;
  replace_player(now);
  if (closed()) return std::nullopt;
  Report last = report(now);
  last.handover = {wall, now - idle_since()};
  if (stage_ == Stage::running)
    last.handover->starts_in_ms = std::max(clock_.starts_at(), now) - now;
  return last;
}

bool Room::can_be_parked() const {
  if (audience_.player() || audience_.spectators() > 0 || closed()) return false;
  return stage_ != Stage::running ||
         (rule() == ClockRule::untimed && match().position().next_tick() == never);
}

Report Room::park(Millis now, WallTime wall) {
  Report last = report(now);
  last.parked_until = wall + (gives_up_at() - now);
  if (!orphaned_) last.handover = {wall, now - idle_since()};
  return last;
}

HintRequest Room::take_hint_request() {
  invariant(has_hint_request(), "a room solves one hint at a time");
  hinted_position_ = std::make_shared<const Position>(match().position());
  return {std::exchange(hint_seq_, std::nullopt).value_or(0), hinted_position_};
}

void Room::finish_hint(const Packet& answer) {
  hinted_position_.reset();
  if (const LinkPtr& player = audience_.player()) player->send(answer);
}

void Room::command(const message::FromClient& message, Millis now) {
  if (const auto* acting = std::get_if<message::Input>(&message)) {
    input(*acting, now);
  } else if (const auto* pausing = std::get_if<message::Pause>(&message)) {
    ask_pause(*pausing, now);
  } else if (std::holds_alternative<message::Go>(message)) {
    go(now);
  } else if (std::holds_alternative<message::Quit>(message)) {
    quit(now);
  }
}

void Room::input(const message::Input& input, Millis now) {
  if (input.seq <= ack_) return;
  if (input.seq != ack_ + 1) {
    audience_.player()->send(
        message::error({"bad_seq", "the next seq is " + std::to_string(ack_ + 1) + ", not " +
                                       std::to_string(input.seq)}));
    return;
  }
  ack_ = input.seq;
  hint_seq_.reset();
  acted_at_ = now;
  reporter_.note_change();
  if (stage_ == Stage::waiting) go(now);

  // What was played out ahead of the clock has been skipped, so the clock catches up with it.
  const Millis t = game_time(now);
  clock_.catch_up(t, now);
  const Result<Action> action = action_in(input);
  if (!action) {
    publish({{confirmed_time(), {{input.seq, action.error().code}}}});
    return;
  }
  const auto [at, refusal] = timeline_.act(player_seat, *action, input.at.value_or(t), t);
  Audience::Receipt receipt{at, std::nullopt};
  if (refusal) receipt.refused = {input.seq, std::string(refusal.code)};
  if (!refusal && match().spec().game->is_question(*action)) hint_seq_ = input.seq;
  publish(receipt);
}

Result<Action> Room::action_in(const message::Input& input) const {
  const Descriptor& game = *match().spec().game;
  Result<Action> action = parse_action(game, *input.act);
  // Tournaments allow no hints. One would unrank only this attempt, and the next is on the same
  // map.
  if (action && game.is_question(*action) && card_.tournament) return Failure{"no_hints", ""};
  return action;
}

void Room::ask_pause(const message::Pause& request, Millis now) {
  if (closed()) return;
  if (rule() != ClockRule::pauses || stage_ == Stage::waiting) {
    audience_.player()->send(
        message::error({"cannot_pause", rule() == ClockRule::pauses ? "the clock has not started"
                                                                    : "this game has no pause"}));
    return;
  }
  const Millis t = game_time(now);
  pause(std::min(request.at.value_or(t), t), Cause::asked, now);
}

void Room::resume(const LinkPtr& link, const message::Resume& resume, Millis now) {
  if (hash_token(resume.resume) != resume_hash_) {
    link->send_last(message::error(bad_resume()));
    return;
  }
  replace_player(now);
  if (stage_ == Stage::paused && cause_ != Cause::asked) go(now);
  audience_.seat(link);
  orphaned_ = false;
  left_at_.reset();
  acted_at_ = heard_at_ = now;

  const bool counts_down = stage_ == Stage::running && !clock_.moves(now);
  link->send(message::resumed(
      card_, resume.resume, {&timeline_.shown(), player_seat, confirmed_time()},
      link->wants_views(),
      {ack_, begun(), stage_ == Stage::paused, counts_down ? clock_.starts_at() - now : 0}));
}

void Room::replace_player(Millis now) {
  if (const LinkPtr& older = audience_.player()) {
    older->send_last(message::error({"replaced", "the run was resumed on another socket"}));
    unseat(now);
  }
  if (stage_ == Stage::running) {
    // The view is all that the player will have, so no correction may reach back before it.
    timeline_.advance(game_time(now), 0);
    publish();
  }
}

void Room::unseat(Millis now) {
  audience_.seat(nullptr);
  left_at_ = now;
  if (stage_ == Stage::running && rule() == ClockRule::pauses) {
    pause(confirmed_time(), Cause::away, now);
  }
}

void Room::quit(Millis now) {
  if (closed()) return;
  timeline_.quit(game_time(now));
  publish();
}

void Room::publish(const std::optional<Audience::Receipt>& receipt) {
  audience_.publish(timeline_, ack_, receipt);
  timeline_.forget_news();
  if (match().position().over()) stage_ = Stage::over;
  invariant(stage_ != Stage::waiting || confirmed_time() == 0, "no time passes before the start");
  invariant(!match().position().over() || timeline_.shown().over(),
            "a run that is over is not shown as going on");
}

}  // namespace tickproof
