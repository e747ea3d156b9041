#include "server/cluster/arrivals.hpp"

#include <spdlog/spdlog.h>

#include "server/arcade.hpp"
#include "server/limits.hpp"
#include "server/rooms/admission.hpp"
#include "server/rooms/orders.hpp"
#include "server/rooms/recovery.hpp"
#include "server/rooms/room_host.hpp"

namespace tickproof {
namespace {

Failure still_moving() { return {"busy", "the run could not be brought here; try again shortly"}; }

/// Gives the tenure under which it was asked for.
Result<Tenure> ask_for(Arcade& arcade, const message::Resume& resume) {
  try {
    // In case its room is here, and has yet to hear of a new token.
    pass_orders_to_room(arcade, resume.run);
    return arcade.store.write([&](Transaction& db) -> Result<Tenure> {
      const auto held = stored::custody_of(db, resume.run);
      if (!held) return not_being_played();
      if (hash_token(resume.resume) != held->resume_hash) return bad_resume();
      stored::ask_for_run(db, *held, arcade.node.id());
      return held->tenure;
    });
  } catch (const StoreError& error) {
    spdlog::error("cannot ask for a run: {}", error.what());
    return store_unavailable();
  }
}

}  // namespace

void Arrivals::await(const message::Resume& resume, RoomHost& home, Answer answer,
                     Task on_waiting) {
  Waiting player{.home = &home, .answer = std::move(answer)};
  const auto ask = [this, resume, player, on_waiting = std::move(on_waiting)]() mutable {
    const Result<Tenure> tenure = ask_for(*arcade_, resume);
    if (!tenure) {
      player.answer(tenure.error());
      return;
    }
    player.tenure = *tenure;
    player.until = arcade_->clock.steady() + limits::handover_ms;
    arcade_->envoy.run([this, run = resume.run, player, on_waiting] {
      players_.emplace(run, player);
      on_waiting();
    });
  };
  if (!arcade_->queries.try_run(ask)) player.answer(still_moving());
}

void Arrivals::see_to_players() {
  if (players_.empty()) return;
  take(stored::Free::asked_for);
  for (auto next = players_.begin(); next != players_.end();) {
    next = settle(next->first, next->second) ? players_.erase(next) : std::next(next);
  }
}

void Arrivals::turn_away_players() {
  for (const auto& [run, player] : std::exchange(players_, {})) player.answer(store_unavailable());
}

void Arrivals::adopt() { take(stored::Free::all); }

void Arrivals::seize(const RunId& run, Tenure tenure) {
  auto seized = arcade_->store.write(stored::seize_run, arcade_->node.id(), run, tenure);
  if (seized) open(std::move(*seized));
}

void Arrivals::take(stored::Free which) {
  const std::size_t taken = arcade_->directory.size() + on_their_way_.size();
  const std::size_t most =
      std::min(limits::runs_adopted_at_once, limits::rooms - std::min(taken, limits::rooms));
  for (JournalledRun& run :
       arcade_->store.write(stored::take_free_runs, arcade_->node.id(), which, most)) {
    open(std::move(run));
  }
}

void Arrivals::open(JournalledRun run) {
  const RunId id = run.card.id;
  spdlog::debug("run {} comes to this node", id);
  on_their_way_.insert(id);
  const auto player = players_.find(id);
  RoomHost* host =
      player != players_.end() ? player->second.home : hosts_[dealt_++ % hosts_.size()];
  // On a worker, since a long run would hold up the next beat.
  arcade_->queries.run([this, id, host, run = std::move(run)] {
    const auto room = std::make_shared<std::optional<Room>>(room_for(*arcade_, run));
    host->loop().run([this, id, host, room] {
      std::optional<Room>& made = *room;
      const bool is_playable = made.has_value();
      if (made) host->reopen(std::move(*made));
      arcade_->envoy.run([this, id, is_playable] {
        on_their_way_.erase(id);
        if (!is_playable) unplayable_.insert(id);
      });
    });
  });
}

bool Arrivals::settle(const RunId& run, Waiting& player) {
  if (is_on_its_way(run)) return false;
  if (arcade_->directory.find(run)) {
    player.answer(std::nullopt);
    return true;
  }
  if (arcade_->clock.steady() < player.until) return false;
  if (!std::exchange(player.has_tried, true)) {
    // Under a later tenure it has a node that is not known to be deaf.
    seize(run, player.tenure);
    return false;
  }
  const bool is_elsewhere = !is_unplayable(run) && arcade_->store.read(stored::custody_of, run);
  player.answer(is_elsewhere ? still_moving() : not_being_played());
  return true;
}

}  // namespace tickproof
