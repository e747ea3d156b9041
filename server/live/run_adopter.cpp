#include "server/live/run_adopter.hpp"

#include <spdlog/spdlog.h>

#include "server/base/limits.hpp"
#include "server/base/token.hpp"
#include "server/live/admissions.hpp"
#include "server/live/recovery.hpp"

namespace tickproof {
namespace {

Failure still_moving() { return {"busy", "the run could not be brought here; try again shortly"}; }

}  // namespace

void RunAdopter::start(std::vector<RoomHost*> hosts, std::size_t most) {
  hosts_ = std::move(hosts);
  for (JournalledRun& run :
       uses_.store.write(stored::take_free_runs, node_, stored::Free::all, most)) {
    const RunId id = run.card.id;
    if (auto room = room_for(uses_.catalogue, uses_.clock, std::move(run))) {
      hosts_[dealt_++ % hosts_.size()]->reopen(std::move(*room));
    } else {
      unplayable_.insert(id);
    }
  }
  if (dealt_ > 0) spdlog::info("runs that wait for their players: {}", dealt_);
}

void RunAdopter::seize(const RunId& run, FencingToken fencing_token) {
  auto seized = uses_.store.write(stored::seize_run, node_, run, fencing_token);
  if (seized) open(std::move(*seized));
}

void RunAdopter::await(const message::Resume& resume, RoomHost& home, Answer answer,
                       Task on_waiting) {
  WaitingPlayer player{.home = &home, .answer = std::move(answer)};
  const auto ask = [this, resume, player, on_waiting = std::move(on_waiting)]() mutable {
    const Result<FencingToken> fencing_token = ask_for(resume);
    if (!fencing_token) {
      player.answer(fencing_token.error());
      return;
    }
    player.fencing_token = *fencing_token;
    player.until = uses_.clock.steady() + limits::handover_ms;
    loop_->run([this, run = resume.run, player, on_waiting] {
      players_.emplace(run, player);
      on_waiting();
    });
  };
  if (!uses_.queries.try_run(ask)) player.answer(still_moving());
}

void RunAdopter::serve_waiting_players() {
  if (players_.empty()) return;
  take(stored::Free::asked_for);
  for (auto next = players_.begin(); next != players_.end();) {
    next = try_to_answer(next->first, next->second) ? players_.erase(next) : std::next(next);
  }
}

void RunAdopter::refuse_waiting_players() {
  for (const auto& [run, player] : std::exchange(players_, {})) player.answer(store_unavailable());
}

Result<FencingToken> RunAdopter::ask_for(const message::Resume& resume) {
  try {
    const auto owner = uses_.store.read(stored::ownership_of, resume.run);
    if (!owner) return not_being_played();
    if (hash_token(resume.resume) != owner->resume_hash) return bad_resume();
    // This write posts a notice, which also gives a new resume token to a room that is here
    // already.
    uses_.store.write(stored::ask_for_run, resume.run, node_);
    return owner->fencing_token;
  } catch (const StoreError& error) {
    spdlog::error("cannot ask for a run: {}", error.what());
    return store_unavailable();
  }
}

void RunAdopter::take(stored::Free which) {
  const std::size_t taken = uses_.directory.size() + opening_.size();
  const std::size_t most =
      std::min(limits::runs_adopted_at_once, limits::rooms - std::min(taken, limits::rooms));
  for (JournalledRun& run : uses_.store.write(stored::take_free_runs, node_, which, most)) {
    open(std::move(run));
  }
}

void RunAdopter::open(JournalledRun run) {
  const RunId id = run.card.id;
  spdlog::debug("run {} comes to this node", id);
  opening_.insert(id);
  const auto player = players_.find(id);
  RoomHost* host =
      player != players_.end() ? player->second.home : hosts_[dealt_++ % hosts_.size()];
  // The room is rebuilt on a worker, since playing a long run again would delay the next heartbeat.
  uses_.queries.run([this, id, host, run = std::move(run)] {
    const auto room =
        std::make_shared<std::optional<Room>>(room_for(uses_.catalogue, uses_.clock, run));
    host->loop().run([this, id, host, room] {
      std::optional<Room>& made = *room;
      const bool is_playable = made.has_value();
      if (made) host->reopen(std::move(*made));
      loop_->run([this, id, is_playable] { finish_opening(id, is_playable); });
    });
  });
}

void RunAdopter::finish_opening(const RunId& id, bool is_playable) {
  opening_.erase(id);
  if (!is_playable) unplayable_.insert(id);
  try {
    // The run may have been asked to stop while it had no room to tell.
    uses_.reconciler.reconcile(id);
  } catch (const StoreError& error) {
    spdlog::debug("cannot read what is asked of run {}: {}", id, error.what());
  }
}

bool RunAdopter::try_to_answer(const RunId& run, WaitingPlayer& player) {
  if (is_opening(run)) return false;
  if (uses_.directory.find(run)) {
    player.answer(std::nullopt);
    return true;
  }
  if (!is_unplayable(run) && uses_.clock.steady() < player.until) return false;
  if (!is_unplayable(run) && !std::exchange(player.has_tried, true)) {
    // The run's node has not answered in time. Seizing does nothing if a third node has taken the
    // run meanwhile.
    seize(run, player.fencing_token);
    return false;
  }
  const bool is_elsewhere = !is_unplayable(run) && uses_.store.read(stored::ownership_of, run);
  player.answer(is_elsewhere ? still_moving() : not_being_played());
  return true;
}

}  // namespace tickproof
