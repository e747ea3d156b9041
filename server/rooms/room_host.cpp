#include "server/rooms/room_host.hpp"

#include "server/arcade.hpp"
#include "server/rooms/archive.hpp"
#include "server/tournaments/playing.hpp"

namespace tickproof {

RoomHost::RoomHost(Arcade& arcade, Loop& loop)
    : arcade_(&arcade), loop_(&loop), wheel_(arcade.clock.steady()) {}

Result<RoomAddress> RoomHost::open(Admission admission, LinkPtr player) {
  const RoomAddress address{this, ++rooms_opened_};
  if (closed_ || !arcade_->directory.add(admission.card, address)) {
    refund_attempt(*arcade_, admission.card);
    if (closed_) return Failure{"busy", "the server is stopping"};
    return Failure{"busy", "the server has all the runs that it can take; try again shortly"};
  }
  Room room(std::move(admission.card), std::move(admission.match), arcade_->entropy.token(),
            std::move(player), arcade_->clock.steady());
  settle(address.number, rooms_.emplace(address.number, Hosted{std::move(room)}).first->second);
  return address;
}

void RoomHost::close() {
  closed_ = true;
  for (auto next = rooms_.begin(); next != rooms_.end();) {
    auto& [number, hosted] = *next++;  // settling may remove this one
    hosted.room.give_up(arcade_->clock.steady());
    settle(number, hosted);
  }
}

void RoomHost::deliver(std::uint64_t number, LinkPtr from, message::FromClient message) {
  loop_->run([this, number, from = std::move(from), message = std::move(message)] {
    const auto found = rooms_.find(number);
    if (found == rooms_.end()) {
      answer_without_room(*from, message);
      return;
    }
    found->second.room.receive(from, message, arcade_->clock.steady());
    advise(number, found->second);
    settle(number, found->second);
  });
}

void RoomHost::disconnect(std::uint64_t number, LinkPtr link) {
  loop_->run([this, number, link = std::move(link)] {
    const auto found = rooms_.find(number);
    if (found == rooms_.end()) return;
    found->second.room.disconnect(link, arcade_->clock.steady());
    settle(number, found->second);
  });
}

void RoomHost::stop(std::uint64_t number) {
  loop_->run([this, number] {
    const auto found = rooms_.find(number);
    if (found == rooms_.end()) return;
    found->second.room.give_up(arcade_->clock.steady());
    settle(number, found->second);
  });
}

void RoomHost::wake_due_rooms() {
  const Millis now = arcade_->clock.steady();
  due_.clear();
  wheel_.collect(now, due_);
  for (const TimerWheel::Timer& timer : due_) {
    const auto found = rooms_.find(timer.owner);
    if (found == rooms_.end() || found->second.wakes_at != timer.at) continue;
    found->second.wakes_at = never;
    found->second.room.update(now);
    settle(timer.owner, found->second);
  }
  alarm_at_ = never;
  set_alarm(wheel_.next_due());
}

void RoomHost::settle(std::uint64_t number, Hosted& hosted) {
  const Room& room = hosted.room;
  if (room.stage() == Room::Stage::running && !std::exchange(hosted.listed, true)) {
    arcade_->directory.note_start(room.card().id, arcade_->clock.wall());
    announce(room.card());
  }
  if (room.stage() == Room::Stage::abandoned) {
    lose_attempt(*arcade_, room.card());
    remove(number, make_packet(message::error({"no_run", "the run was dropped before it began"})));
  } else if (room.stage() == Room::Stage::over) {
    if (!std::exchange(hosted.storing, true)) store(number, room);
  } else if (const Millis due = room.next_due(); due < hosted.wakes_at) {
    // A deadline that moved later keeps its timer: waking early once is cheaper than a new one.
    hosted.wakes_at = due;
    wheel_.add({due, number});
    set_alarm(due);
  }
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

void RoomHost::store(std::uint64_t number, const Room& room) {
  // The room stays, to answer its sockets meanwhile, so the worker gets its own copy of the run.
  arcade_->queries.run([this, number, card = room.card(), match = room.match(),
                        finished_at = arcade_->clock.wall()] {
    const Packet ended = archive(*arcade_, card, match, finished_at);
    loop_->run([this, number, ended] { remove(number, ended); });
  });
}

void RoomHost::remove(std::uint64_t number, const Packet& last_message) {
  Hosted& hosted = rooms_.at(number);
  arcade_->directory.remove(hosted.room.card().id);
  hosted.room.audience().part(last_message);
  if (hosted.listed) announce(hosted.room.card());
  rooms_.erase(number);
}

void RoomHost::announce(const RunCard& card) {
  if (card.on_show()) arcade_->changes.announce(topic::playing());
  // Its featured run may be another now.
  if (card.tournament && !card.sealed()) {
    arcade_->changes.announce(topic::tournament(card.tournament->id));
  }
}

void RoomHost::set_alarm(Millis at) {
  if (at >= alarm_at_) return;
  alarm_at_ = at;
  loop_->set_alarm(at, [this] { wake_due_rooms(); });
}

void answer_without_room(Link& from, const message::FromClient& message) {
  if (const auto* ping = std::get_if<message::Ping>(&message)) {
    from.send_last(message::pong(ping->id, 0));
  } else if (std::holds_alternative<message::Resume>(message) ||
             std::holds_alternative<message::Watch>(message)) {
    from.send_last(
        message::error({"unknown_run", "no such run is being played; it may have ended"}));
  } else {
    from.send_last(message::error({"no_run", "this socket has no run; send start first"}));
  }
}

}  // namespace tickproof
