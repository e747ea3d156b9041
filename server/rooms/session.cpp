#include "server/rooms/session.hpp"

#include "server/arcade.hpp"
#include "server/limits.hpp"

namespace tickproof {
namespace {

Result<PlayerId> player_with(Arcade& arcade, const std::string& token) {
  try {
    const Result<Account> account = arcade.players.with_token(token);
    if (!account) return account.error();
    return account->player.id;
  } catch (const StoreError&) {
    return store_unavailable();
  }
}

}  // namespace

Session::Session(Arcade& arcade, RoomHost& home, std::weak_ptr<Peer> peer, std::string address)
    : arcade_(&arcade), home_(&home), peer_(std::move(peer)), address_(std::move(address)) {}

void Session::receive(std::string_view text) {
  if (!within_rate()) return;
  Result<message::FromClient> message = message::parse(text);
  if (!message) {
    refuse(message.error());
  } else if (!starting_) {
    handle(std::move(*message));
  } else if (waiting_.size() < limits::messages_behind_start) {
    waiting_.push_back(std::move(*message));
  } else {
    refuse({"busy", "too many messages are waiting for the run to start; that one was dropped"});
  }
}

void Session::receive_binary() {
  if (within_rate()) refuse({"bad_message", "messages must be text frames"});
}

void Session::close() {
  closed_ = true;
  leave();
  unfollow();
}

bool Session::within_rate() {
  const Millis now = arcade_->clock.steady();
  if (!arcade_->rate_limits || !message_rate_.take(limits::messages_per_socket, now)) return true;
  if (!refusal_rate_.take(limits::refusals_per_socket, now)) {
    refuse({"rate_limited", "this socket is sending too many messages; that one was dropped"});
  } else if (const auto peer = peer_.lock()) {
    peer->expel();
  }
  return false;
}

void Session::handle(message::FromClient message) {
  auto* starting = std::get_if<message::Start>(&message);
  const auto* resuming = std::get_if<message::Resume>(&message);
  const auto* watching = std::get_if<message::Watch>(&message);

  if (auto* following = std::get_if<message::Follow>(&message)) {
    follow(std::move(following->topics));
  } else if (in_room() && (starting != nullptr || resuming != nullptr || watching != nullptr)) {
    refuse({"run_in_progress", "a socket has one run at a time; send quit, and wait for ended"});
  } else if (starting != nullptr) {
    start(std::move(*starting));
  } else if (resuming != nullptr) {
    join(resuming->run, std::make_shared<Link>(peer_, resuming->wishes), message);
  } else if (watching != nullptr) {
    watch(*watching);
  } else if (!in_room()) {
    Link nowhere(peer_);
    answer_without_room(nowhere, message);
  } else if (watching_ && std::holds_alternative<message::Quit>(message)) {
    leave();
  } else if (room_.host == nullptr) {
    arcade_->gallery.receive(mirrored_, link_, std::move(message));
  } else {
    room_.host->deliver(room_.number, link_, std::move(message));
  }
}

void Session::start(message::Start start) {
  if (arcade_->start_rate.take(address_)) {
    refuse({"rate_limited", "too many runs were started from this address; try again shortly"});
    return;
  }
  Workers& workers = is_generated(arcade_->catalogue, start) ? arcade_->solvers : arcade_->queries;
  starting_ = workers.try_run([self = shared_from_this(), start = std::move(start)] {
    auto admission = admit(*self->arcade_, start, self->address_);
    self->home_->loop().run(
        [self, admission = std::move(admission), wishes = start.wishes]() mutable {
          self->finish_starting(std::move(admission), wishes);
        });
  });
  if (!starting_) refuse({"busy", "the server is too busy to start a run; try again shortly"});
}

void Session::finish_starting(Result<Admission> admission, message::Wishes wishes) {
  starting_ = false;
  if (closed_) {
    if (admission) withdraw(*arcade_, admission->card);
    return;
  }

  auto link = std::make_shared<Link>(peer_, wishes);
  const auto room = admission ? home_->open(std::move(*admission), link) : admission.error();
  if (room) {
    link_ = std::move(link);
    room_ = *room;
    watching_ = false;
  } else {
    refuse(room.error());
  }

  handle_those_waiting();
}

void Session::handle_those_waiting() {
  while (!starting_ && !waiting_.empty()) {
    message::FromClient next = std::move(waiting_.front());
    waiting_.pop_front();
    handle(std::move(next));
  }
}

void Session::after_waiting(Task last_step) {
  home_->loop().run([self = shared_from_this(), last_step = std::move(last_step)] {
    self->starting_ = false;
    if (self->closed_) return;
    last_step();
    self->handle_those_waiting();
  });
}

void Session::watch(const message::Watch& wish) {
  const auto as = [this, wish](const Result<PlayerId>& watcher) {
    if (watcher) {
      join(wish.run, std::make_shared<Link>(peer_, wish.wishes, *watcher), wish);
    } else {
      refuse(watcher.error());
    }
  };
  if (!wish.token) {
    as(PlayerId());
    return;
  }
  starting_ = arcade_->queries.try_run([self = shared_from_this(), token = *wish.token, as] {
    self->after_waiting([as, watcher = player_with(*self->arcade_, token)] { as(watcher); });
  });
  if (!starting_) refuse({"busy", "the server is too busy to check a token; try again shortly"});
}

void Session::join(const RunId& run, LinkPtr link, const message::FromClient& message) {
  link_ = std::move(link);
  room_ = {};
  watching_ = std::holds_alternative<message::Watch>(message);
  const auto entry = arcade_->directory.find(run);
  const auto* resuming = std::get_if<message::Resume>(&message);
  // Another node may just have given out a new token, which only the journal knows of.
  const bool needs_journal = entry && resuming != nullptr && arcade_->store.is_shared() &&
                             hash_token(resuming->resume) != entry->resume_hash;
  if (entry && !needs_journal) {
    enter(*entry, message);
  } else if (arcade_->store.is_shared()) {
    join_elsewhere(run, message);
  } else {
    answer_without_room(*link_, message);
  }
}

void Session::join_elsewhere(const RunId& run, const message::FromClient& message) {
  starting_ = true;
  const auto* resuming = std::get_if<message::Resume>(&message);
  if (resuming == nullptr) {
    mirrored_ = run;
    arcade_->gallery.admit(run, link_, [self = shared_from_this()] { self->after_waiting([] {}); });
    return;
  }
  const auto finish = [this, run, message](const std::optional<Failure>& failure) {
    if (failure) {
      link_->send_last(message::error(*failure));
    } else if (const auto entry = arcade_->directory.find(run)) {
      enter(*entry, message);
    } else {
      link_->send_away();
    }
  };
  arcade_->node.fetch(*resuming, *home_,
                      [self = shared_from_this(), finish](const std::optional<Failure>& failure) {
                        self->after_waiting([finish, failure] { finish(failure); });
                      });
}

void Session::enter(const Directory::Entry& room, const message::FromClient& message) {
  room_ = room.address;
  room_.host->deliver(room_.number, link_, message);
}

void Session::leave() {
  if (!in_room()) return;
  link_->cut();
  if (room_.host != nullptr) room_.host->disconnect(room_.number, link_);
}

void Session::follow(std::vector<std::string> topics) {
  unfollow();
  follower_ = std::make_shared<Link>(peer_);
  topics_ = std::move(topics);
  arcade_->changes.follow(follower_, topics_);
  // A change on another thread is posted to this one, so it cannot overtake this.
  Link(peer_).send(message::following(topics_));
}

void Session::unfollow() {
  if (!follower_) return;
  follower_->cut();
  arcade_->changes.unfollow(follower_, topics_);
}

void Session::refuse(const Failure& failure) const {
  if (const auto peer = peer_.lock()) peer->send(make_packet(message::error(failure)));
}

}  // namespace tickproof
