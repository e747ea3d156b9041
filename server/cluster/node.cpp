#include "server/cluster/node.hpp"

#include <spdlog/spdlog.h>

#include "protocol/game_documents.hpp"
#include "server/arcade.hpp"
#include "server/limits.hpp"
#include "server/rooms/admission.hpp"
#include "server/rooms/room_host.hpp"
#include "server/store/runs.hpp"
#include "sim/core/fields.hpp"

namespace tickproof {
namespace {

/// While a player waits for their run.
constexpr Millis poll_ms = 20;

}  // namespace

Node::Node(Arcade& arcade)
    : arcade_(&arcade),
      id_(arcade.store.is_shared() ? arcade.entropy.id() : ""),
      arrivals_(arcade) {}

void Node::join(std::vector<RoomHost*> hosts) {
  if (!arcade_->store.is_shared()) return;
  std::string games;
  for (const Listing& listing : arcade_->catalogue.listings()) games += document::game(listing);
  offer_ = hash_token(games);
  arrivals_.deal_to(std::move(hosts));
  const auto nodes = arcade_->store.write(stored::beat, id_, offer_);
  spdlog::info("this is node {}; others on the database: {}", id_, nodes.size() - 1);
  wake();
}

void Node::leave() {
  if (!arcade_->store.is_shared()) return;
  try {
    arcade_->store.write([&](Transaction& db) {
      stored::remove_node(db, id_, any_count.max);
      db.post(topic::notice(topic::playing()));
    });
  } catch (const StoreError& error) {
    spdlog::error("cannot tell the other nodes that this one has stopped: {}", error.what());
  }
}

void Node::wake() {
  if (summoned_.exchange(true)) return;
  arcade_->envoy.run(
      [this] { arcade_->envoy.set_alarm(arcade_->clock.steady(), [this] { attend(); }); });
}

void Node::fetch(const message::Resume& resume, RoomHost& home, Arrivals::Answer answer) {
  arrivals_.await(resume, home, std::move(answer), [this] {
    arcade_->envoy.set_alarm(arcade_->clock.steady(), [this] { attend(); });
  });
}

void Node::attend() {
  const bool summoned = summoned_.exchange(false);
  const Millis now = arcade_->clock.steady();
  try {
    if (now >= next_beat_) {
      next_beat_ = now + limits::node_beat_ms;
      beat();
    } else if (summoned) {
      keep_rooms_in_step();
    }
    arrivals_.see_to_players();
  } catch (const StoreError& error) {
    if (!std::exchange(failing_, true)) spdlog::error("cannot use the database: {}", error.what());
    // The others could not count up either, and they get their full time to do so.
    pulses_.clear();
    arrivals_.turn_away_players();
  }
  const Millis next = arrivals_.has_players() ? std::min(next_beat_, now + poll_ms) : next_beat_;
  arcade_->envoy.set_alarm(summoned_ ? now : next, [this] { attend(); });
}

void Node::beat() {
  watch_others(arcade_->store.write(stored::beat, id_, offer_));
  if (std::exchange(failing_, false)) spdlog::info("the database is back");
  // Notifications only make it sooner.
  arcade_->bulletin.catch_up_soon();
  take_up_again(keep_rooms_in_step());
  arrivals_.adopt();
  if (const Millis now = arcade_->clock.steady(); now >= next_sweep_) {
    next_sweep_ = now + limits::minute_ms;
    arcade_->queries.run([this] { arcade_->store.write(stored::delete_old_notices); });
  }
}

void Node::watch_others(const std::map<NodeId, NodeRow>& nodes) {
  std::erase_if(pulses_, [&](const auto& known) { return !nodes.contains(known.first); });
  for (const auto& latest : nodes) {
    const auto& [beats, offer] = latest.second;
    if (offer != offer_ && !pulses_.contains(latest.first)) {
      spdlog::warn("node {} offers other games or content than this one, so players will meet both",
                   latest.first);
    }
    Pulse& pulse = pulses_[latest.first];
    pulse = {beats, pulse.beats == beats ? pulse.missed + 1 : 0};
    if (pulse.missed < limits::node_missed_beats) continue;
    const bool removed = arcade_->store.write([&](Transaction& db) {
      db.post(topic::notice(topic::playing()));
      return stored::remove_node(db, latest.first, latest.second.beats);
    });
    if (removed)
      spdlog::warn("node {} has fallen silent, so its runs are taken over", latest.first);
  }
}

std::vector<Custody> Node::keep_rooms_in_step() {
  // The rooms first: a run is in the journal before it has one.
  auto rooms = arcade_->directory.rooms();
  std::vector<Custody> roomless;
  arcade_->store.read([&](Transaction& db) {
    for (Custody& held : stored::runs_held_by(db, id_)) {
      const auto room = rooms.find(held.run);
      if (room == rooms.end() || room->second.tenure != held.tenure) {
        roomless.push_back(std::move(held));
        continue;
      }
      const RoomAddress address = room->second.address;
      rooms.erase(room);
      if (held.stopping) {
        address.host->stop(address.number, *held.stopping);
      } else if (held.heir) {
        address.host->hand_over(address.number);
      }
    }
    for (const auto& [id, room] : rooms) {
      // Otherwise it was deleted with its account or its tournament, which its end will tell.
      if (stored::custody_of(db, id) || stored::run(db, id)) {
        room.address.host->drop(room.address.number);
      } else {
        room.address.host->stop(room.address.number);
      }
    }
  });
  return roomless;
}

void Node::take_up_again(const std::vector<Custody>& roomless) {
  // A room may be about to open or have just closed. One that stays away is of a write that was
  // reported as failed and held all the same, or of a run that this program cannot play.
  const std::map<RunId, int> before = std::exchange(roomless_, {});
  for (const Custody& held : roomless) {
    if (arrivals_.is_on_its_way(held.run)) continue;
    const int beats = 1 + (before.contains(held.run) ? before.at(held.run) : 0);
    roomless_[held.run] = beats;
    if (beats < limits::node_missed_beats) continue;
    if (!arrivals_.is_unplayable(held.run)) {
      arrivals_.seize(held.run, held.tenure);
    } else if (held.stopping) {
      const auto card = arcade_->store.read(stored::journalled_card, held.run);
      if (card) forfeit(*arcade_, *card, held.tenure);
    }
  }
}

}  // namespace tickproof
