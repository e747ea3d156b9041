#include "server/bulletin.hpp"

#include <spdlog/spdlog.h>

#include "server/arcade.hpp"
#include "server/boards/upkeep.hpp"
#include "server/rooms/orders.hpp"

namespace tickproof {

Bulletin::Bulletin(Arcade& arcade) : arcade_(&arcade) { load_boards(arcade.boards, arcade.store); }

void Bulletin::catch_up() {
  const std::uint64_t call = ++calls_;
  const std::scoped_lock lock(mutex_);
  if (call <= served_) return;
  const std::uint64_t waiting = calls_;
  for (Notice& notice : arcade_->store.take_notices()) pending_.insert(std::move(notice));
  update_boards(arcade_->boards, arcade_->store, pending_);
  // Each stays until it is passed on, which may fail.
  for (; !pending_.empty(); pending_.erase(pending_.begin())) pass_on(*pending_.begin());
  served_ = waiting;
}

void Bulletin::try_to_catch_up() {
  try {
    catch_up();
  } catch (const StoreError& error) {
    spdlog::debug("cannot read what has changed: {}", error.what());
  }
}

void Bulletin::catch_up_soon() {
  if (is_queued_.exchange(true)) return;
  arcade_->queries.run([this] {
    is_queued_ = false;
    try_to_catch_up();
  });
}

void Bulletin::pass_on(const Notice& notice) {
  using enum Notice::Kind;
  const auto& [kind, subject] = notice;
  if (kind == live_run) pass_orders_to_room(*arcade_, subject);
  if (kind == everything) arcade_->tournaments.forget_all();
  if (kind == topic) arcade_->changes.announce(subject);
  if (kind == everything) arcade_->changes.announce_all();
  if (kind == calendar || kind == everything) arcade_->steward.wake();
  if (kind == summons && subject == arcade_->node.id()) arcade_->node.wake();
}

}  // namespace tickproof
