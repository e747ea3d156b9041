#include "server/rooms/room_host.hpp"

#include <spdlog/spdlog.h>

#include "server/arcade.hpp"
#include "server/limits.hpp"
#include "server/rooms/orders.hpp"

namespace tickproof {

RoomHost::RoomHost(Arcade& arcade, Loop& loop)
    : arcade_(&arcade), loop_(&loop), wheel_(arcade.clock.steady()) {}

Result<RoomAddress> RoomHost::open(Admission admission, LinkPtr player) {
  const RoomAddress address{this, ++rooms_opened_};
  const std::size_t most = arcade_->rate_limits ? limits::rooms_per_player : limits::rooms;
  const Result<std::optional<RoomAddress>> displaced =
      closed_ ? Failure{"busy", "the server is stopping"}
              : arcade_->directory.add({admission.card,
                                        address,
                                        {},
                                        arcade_->clock.wall(),
                                        0,
                                        hash_token(admission.resume_token)},
                                       most);
  if (!displaced) {
    withdraw(*arcade_, admission.card);
    return displaced.error();
  }
  host(address.number, Room(std::move(admission.card), std::move(admission.match),
                            admission.resume_token, std::move(player), arcade_->clock.steady()));
  if (const auto& left = *displaced) left->host->stop(left->number);
  return address;
}

void RoomHost::reopen(Room room) {
  if (closed_) return;
  const RoomAddress address{this, ++rooms_opened_};
  const auto listed = arcade_->directory.add(
      {room.card(), address, {}, arcade_->clock.wall(), room.tenure(), room.resume_hash()},
      limits::rooms);
  if (listed) {
    host(address.number, std::move(room));
  } else {
    spdlog::error("run {} stays in the journal: {}", room.card().log_name(), listed.error().detail);
  }
}

void RoomHost::close() {
  closed_ = true;
  const Millis now = arcade_->clock.steady();
  for (const std::uint64_t number : std::exchange(unstored_, {})) store(number);
  for (auto next = rooms_.begin(); next != rooms_.end();) {
    auto& [number, hosted] = *next++;  // settling may remove this one
    hosted.room.suspend(now);
    report(hosted, now);
    settle(number, hosted);
  }
}

void RoomHost::deliver(std::uint64_t number, LinkPtr from, message::FromClient message) {
  loop_->run([this, number, from = std::move(from), message = std::move(message)] {
    if (closed_) return;
    const auto found = rooms_.find(number);
    if (found == rooms_.end()) {
      const bool is_joining = std::holds_alternative<message::Resume>(message) ||
                              std::holds_alternative<message::Watch>(message);
      // It may just have gone to another node.
      if (is_joining && arcade_->store.is_shared()) from->send_away();
      answer_without_room(*from, message);
      return;
    }
    found->second.room.receive(from, message, arcade_->clock.steady());
    advise(number, found->second);
    settle(number, found->second);
  });
}

void RoomHost::disconnect(std::uint64_t number, LinkPtr link) {
  visit(number, [link = std::move(link)](Room& room, Millis now) { room.disconnect(link, now); });
}

void RoomHost::stop(std::uint64_t number, StopCause cause) {
  find(number, [this, number, cause](Hosted& hosted) {
    const Millis now = arcade_->clock.steady();
    if (!hosted.stopped_for) hosted.stopped_for = reason_for(cause);
    hosted.room.update(now);
    hosted.room.give_up(now);
    settle(number, hosted);
  });
}

void RoomHost::reassign(std::uint64_t number, Player player, std::string resume_hash) {
  visit(number,
        [this, player = std::move(player), hash = std::move(resume_hash)](Room& room, Millis now) {
          arcade_->directory.reassign(room.card().id, player, hash);
          room.reassign(player, hash, now);
        });
}

void RoomHost::hand_over(std::uint64_t number) {
  find(number, [this, number](Hosted& hosted) {
    auto last = hosted.room.hand_over(arcade_->clock.steady(), arcade_->clock.wall());
    if (!last) {
      settle(number, hosted);
      return;
    }
    arcade_->journal.add(hosted.room.card().id, std::move(*last));
    remove(number, nullptr);
  });
}

void RoomHost::drop(std::uint64_t number) {
  find(number, [this, number](Hosted& hosted) {
    if (hosted.room.closed()) return;
    spdlog::warn("run {} was taken over by another node", hosted.room.card().log_name());
    remove(number, nullptr);
  });
}

void RoomHost::host(std::uint64_t number, Room room) {
  settle(number, rooms_.emplace(number, Hosted{std::move(room)}).first->second);
}

void RoomHost::visit(std::uint64_t number, std::function<void(Room&, Millis now)> work) {
  find(number, [this, number, work = std::move(work)](Hosted& hosted) {
    work(hosted.room, arcade_->clock.steady());
    settle(number, hosted);
  });
}

void RoomHost::find(std::uint64_t number, std::function<void(Hosted&)> work) {
  loop_->run([this, number, work = std::move(work)] {
    const auto found = rooms_.find(number);
    if (!closed_ && found != rooms_.end()) work(found->second);
  });
}

void RoomHost::wake_due_rooms() {
  if (closed_) return;
  const Millis now = arcade_->clock.steady();
  due_.clear();
  wheel_.collect(now, due_);
  for (const TimerWheel::Timer& timer : due_) {
    const auto found = rooms_.find(timer.owner);
    if (found == rooms_.end() || found->second.wakes_at != timer.at) continue;
    found->second.wakes_at = never;
    arcade_->metrics.note_lateness(arcade_->clock.steady() - timer.at);
    found->second.room.update(now);
    settle(timer.owner, found->second);
  }
  if (now >= retry_at_) retry_storing();
  alarm_at_ = never;
  set_alarm(std::min(wheel_.next_due(), retry_at_));
}

void RoomHost::settle(std::uint64_t number, Hosted& hosted) {
  const Room& room = hosted.room;
  keep_listed(hosted);
  if (room.stage() == Room::Stage::abandoned) {
    // A restart may have come between the charge and the player's hearing of it.
    (room.orphaned() ? withdraw : forfeit)(*arcade_, room.card(), room.tenure());
    remove(number, make_packet(message::error({"no_run", "the run was dropped before it began"})));
    return;
  }
  if (room.stage() == Room::Stage::over) {
    if (!hosted.finished_at) store(number);
    return;
  }
  if (const Millis now = arcade_->clock.steady(); now >= room.report_due()) report(hosted, now);
  // A deadline that moved later keeps its timer: waking early once is cheaper than a new one.
  if (const Millis due = room.next_due(); due < hosted.wakes_at) {
    hosted.wakes_at = due;
    wheel_.add({due, number});
    set_alarm(due);
  }
}

void RoomHost::keep_listed(Hosted& hosted) {
  const Presence presence{hosted.room.begun(), hosted.room.audience().player() != nullptr};
  const Presence before = std::exchange(hosted.presence, presence);
  if (presence == before) return;
  hosted.started_at =
      arcade_->directory.note(hosted.room.card().id, presence, arcade_->clock.wall());
  // Other nodes know of its player by the journal.
  if (arcade_->store.is_shared() && !hosted.room.closed()) report(hosted, arcade_->clock.steady());
  if (presence.playing() != before.playing()) announce(hosted.room.card());
}

void RoomHost::report(Hosted& hosted, Millis now) {
  Report report = hosted.room.report(now);
  if (hosted.presence.playing()) report.playing_since = hosted.started_at;
  arcade_->journal.add(hosted.room.card().id, std::move(report));
}

void RoomHost::advise(std::uint64_t number, Hosted& hosted) {
  const auto seq = hosted.in_question ? std::nullopt : hosted.room.take_question();
  if (!seq) return;
  hosted.in_question = std::make_shared<const Position>(hosted.room.match().position());
  const auto work_out = [this, number, seq = *seq, asked = std::weak_ptr(hosted.in_question)] {
    const std::shared_ptr<const Position> position = asked.lock();
    if (!position) return;
    const Packet advice =
        make_packet(message::hint(seq, position->descriptor().answer_hint(position->game())));
    loop_->run([this, number, advice] { pass_on_advice(number, advice); });
  };
  if (!arcade_->solvers.try_run(work_out)) {
    pass_on_advice(number, make_packet(message::hint(*seq, "null")));
  }
}

void RoomHost::pass_on_advice(std::uint64_t number, const Packet& advice) {
  const auto found = rooms_.find(number);
  if (found == rooms_.end()) return;
  Hosted& hosted = found->second;
  if (const LinkPtr& player = hosted.room.audience().player()) player->send(advice);
  hosted.in_question.reset();
  advise(number, hosted);
}

void RoomHost::store(std::uint64_t number) {
  Hosted& hosted = rooms_.at(number);
  const WallTime finished_at = hosted.finished_at.value_or(arcade_->clock.wall());
  hosted.finished_at = finished_at;
  if (!hosted.finished) hosted.finished = std::make_shared<Match>(hosted.room.match());
  // The room stays, to answer its sockets meanwhile.
  arcade_->queries.run([this, number, card = hosted.room.card(), tenure = hosted.room.tenure(),
                        match = hosted.finished, finished_at] {
    const Archived archived = archive(*arcade_, card, tenure, *match, finished_at);
    loop_->run([this, number, archived] { finish_storing(number, archived); });
  });
}

void RoomHost::finish_storing(std::uint64_t number, const Archived& archived) {
  if (!archived.try_again) {
    remove(number, archived.message);
    retry_storing();
    return;
  }
  Hosted& hosted = rooms_.at(number);
  hosted.room.audience().part(archived.message);
  keep_listed(hosted);
  unstored_.push_back(number);
  retry_at_ = std::min(retry_at_, arcade_->clock.steady() + limits::store_retry_ms);
  set_alarm(retry_at_);
}

void RoomHost::retry_storing() {
  retry_at_ = never;
  if (unstored_.empty()) return;
  store(unstored_.front());
  unstored_.pop_front();
}

void RoomHost::remove(std::uint64_t number, const Packet& last_message) {
  Hosted& hosted = rooms_.at(number);
  arcade_->directory.remove(hosted.room.card().id);
  if (last_message && hosted.stopped_for) {
    hosted.room.audience().part(
        make_packet(message::not_stored(*hosted.stopped_for, hosted.room.card(), "")));
  } else if (last_message) {
    hosted.room.audience().part(last_message);
  } else {
    hosted.room.audience().send_away();
  }
  if (hosted.presence.playing()) announce(hosted.room.card());
  rooms_.erase(number);
}

void RoomHost::announce(const RunCard& card) {
  const auto tell = [this](const std::string& changed) {
    arcade_->changes.announce(changed);
    if (arcade_->store.is_shared()) arcade_->journal.post(topic::notice(changed));
  };
  if (card.on_show()) tell(topic::playing());
  // Its featured run may be another now.
  if (card.tournament && !card.sealed()) tell(topic::tournament(card.tournament->id));
}

void RoomHost::set_alarm(Millis at) {
  if (at >= alarm_at_) return;
  alarm_at_ = at;
  loop_->set_alarm(at, [this] { wake_due_rooms(); });
}

Failure not_being_played() {
  return {"unknown_run", "no such run is being played; it may have ended"};
}

void answer_without_room(Link& from, const message::FromClient& message) {
  if (const auto* ping = std::get_if<message::Ping>(&message)) {
    from.send_last(message::pong(ping->id, 0));
  } else if (std::holds_alternative<message::Resume>(message) ||
             std::holds_alternative<message::Watch>(message)) {
    from.send_last(message::error(not_being_played()));
  } else {
    from.send_last(message::error({"no_run", "this socket has no run; send start first"}));
  }
}

}  // namespace tickproof
