#pragma once

#include <deque>
#include <unordered_map>
#include <vector>

#include "server/executors.hpp"
#include "server/rooms/admission.hpp"
#include "server/rooms/archive.hpp"
#include "server/rooms/directory.hpp"
#include "server/rooms/room.hpp"
#include "server/rooms/timer_wheel.hpp"

namespace tickproof {

/// The rooms of one tick thread. It wakes each when it is due, and has it stored when it is over.
class RoomHost {
 public:
  RoomHost(Arcade& arcade, Loop& loop);

  /// On this thread only. Fails with `busy` or `too_many_runs`.
  Result<RoomAddress> open(Admission admission, LinkPtr player);
  /// On this thread, or before it starts: a room from the journal.
  void reopen(Room room);
  /// On this thread only. Stops every clock and reports every run. Nothing is handled after it.
  void close();

  /// From any thread.
  void deliver(std::uint64_t number, LinkPtr from, message::FromClient message);
  void disconnect(std::uint64_t number, LinkPtr link);
  /// Ends the run as quitting would.
  void stop(std::uint64_t number, StopCause cause = StopCause::ended);
  /// See `Room::reassign`.
  void reassign(std::uint64_t number, Player player, std::string resume_hash);
  /// Leaves the run in the journal for the node that its player has come to.
  void hand_over(std::uint64_t number);
  /// Another node has taken the run. One that is over finds that out as it is stored.
  void drop(std::uint64_t number);

  [[nodiscard]] Loop& loop() const { return *loop_; }

 private:
  struct Hosted {
    Room room;
    /// The one timer on the wheel that still counts.
    Millis wakes_at = never;
    /// As the directory has it.
    Presence presence;
    WallTime started_at = 0;
    /// Set once it is over, and has gone to be stored.
    std::optional<WallTime> finished_at = std::nullopt;
    /// The worker's own copy of that run. It outlasts a failed try, as the journal might not.
    std::shared_ptr<Match> finished = nullptr;
    /// Why it was stopped, if that is to be its last message.
    std::optional<Failure> stopped_for = std::nullopt;
    /// Set while a hint is being worked out, which is one at a time. The worker holds it weakly,
    /// and so does not begin on a hint whose room has gone.
    std::shared_ptr<const Position> in_question = nullptr;
  };

  void host(std::uint64_t number, Room room);
  /// Does nothing for a room that is gone, or once the host is closed.
  void visit(std::uint64_t number, std::function<void(Room&, Millis now)> work);
  /// The same, but `work` may remove the room, and it is not settled.
  void find(std::uint64_t number, std::function<void(Hosted&)> work);
  void wake_due_rooms();
  /// After anything has happened to a room: stores it, drops it, or sets its timer.
  void settle(std::uint64_t number, Hosted& hosted);
  void keep_listed(Hosted& hosted);
  void report(Hosted& hosted, Millis now);
  void advise(std::uint64_t number, Hosted& hosted);
  void pass_on_advice(std::uint64_t number, const Packet& advice);
  void store(std::uint64_t number);
  void finish_storing(std::uint64_t number, const Archived& archived);
  void retry_storing();
  /// With no last message, its sockets are sent away.
  void remove(std::uint64_t number, const Packet& last_message);
  void announce(const RunCard& card);
  void set_alarm(Millis at);

  Arcade* arcade_;
  Loop* loop_;
  std::unordered_map<std::uint64_t, Hosted> rooms_;
  std::uint64_t rooms_opened_ = 0;
  TimerWheel wheel_;
  std::vector<TimerWheel::Timer> due_;
  Millis alarm_at_ = never;
  /// Rooms whose store failed. They are tried one at a time, so as not to fill the workers.
  std::deque<std::uint64_t> unstored_;
  Millis retry_at_ = never;
  bool closed_ = false;
};

Failure not_being_played();

/// Answers a message for a room that is gone, or never was.
void answer_without_room(Link& from, const message::FromClient& message);

}  // namespace tickproof
