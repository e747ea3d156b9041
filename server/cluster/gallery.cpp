#include "server/cluster/gallery.hpp"

#include <spdlog/spdlog.h>

#include "replays/reader.hpp"
#include "server/arcade.hpp"
#include "server/limits.hpp"
#include "server/rooms/admission.hpp"
#include "server/rooms/archive.hpp"
#include "server/rooms/recovery.hpp"
#include "server/rooms/room_host.hpp"
#include "server/store/runs.hpp"

namespace tickproof {
namespace {

constexpr Millis frame_ms = 16;

Failure too_many_watched() {
  return {"busy", "the server is showing all the runs that it can; try again shortly"};
}

Result<Mirror> mirror_of(Arcade& arcade, const RunId& id) {
  try {
    auto run = arcade.store.read(stored::journalled_run, id);
    if (!run) return not_being_played();
    const Result<Match, Flaw> match = match_of(arcade.catalogue, *run);
    if (!match) return not_being_played();
    return Mirror(run->card, match->position(), run->bookmark, arcade.clock.steady());
  } catch (const StoreError& error) {
    spdlog::error("cannot read a run for a spectator: {}", error.what());
    return store_unavailable();
  }
}

std::vector<Input> all_but_the_first(std::size_t count, std::vector<Input> inputs) {
  const auto known = static_cast<std::ptrdiff_t>(std::min(count, inputs.size()));
  inputs.erase(inputs.begin(), inputs.begin() + known);
  return inputs;
}

Mirror::News last_news_of(Arcade& arcade, const RunId& id, const Mirror::Progress& progress) {
  const auto run = arcade.store.read(stored::run, id);
  auto replay = read_replay(arcade.catalogue, arcade.store.read(stored::replay, id).value_or(""));
  if (!run || !replay) return {.last_message = make_packet(message::error(not_being_played()))};
  arcade.bulletin.catch_up();
  return {{.t = replay->end},
          all_but_the_first(progress.inputs, std::move(replay->inputs)),
          ended_message(arcade, *run)};
}

Mirror::News news_of(Arcade& arcade, const RunId& id, const Mirror::Progress& progress) {
  auto tail = arcade.store.read(stored::tail_of, id, progress.filed_inputs);
  std::vector<Input> inputs;
  if (!tail || !tail->inputs || read_inputs(*progress.game, *tail->inputs, inputs)) {
    return last_news_of(arcade, id, progress);
  }
  return {std::move(tail->bookmark),
          all_but_the_first(progress.inputs - progress.filed_inputs, std::move(inputs))};
}

}  // namespace

void Gallery::admit(const RunId& run, const LinkPtr& link, const Task& done) {
  arcade_->relay.run([this, run, link, done] {
    if (const auto known = mirrors_.find(run); known != mirrors_.end()) {
      known->second.admit(link);
    } else if (mirrors_.size() < limits::mirrored_runs &&
               arcade_->queries.try_run([this, run, link, done] { load(run, link, done); })) {
      return;
    } else {
      link->send_last(message::error(too_many_watched()));
    }
    done();
  });
}

void Gallery::receive(const RunId& run, LinkPtr from, message::FromClient message) {
  arcade_->relay.run([this, run, from = std::move(from), message = std::move(message)] {
    const auto mirror = mirrors_.find(run);
    if (mirror == mirrors_.end()) {
      answer_without_room(*from, message);
    } else if (const auto* ping = std::get_if<message::Ping>(&message)) {
      from->send(message::pong(ping->id, mirror->second.time()));
    } else {
      from->send(message::error(not_the_player()));
    }
  });
}

void Gallery::load(const RunId& run, const LinkPtr& link, const Task& done) {
  arcade_->relay.run([this, run, link, done, mirror = mirror_of(*arcade_, run)] {
    if (mirror) {
      mirrors_.try_emplace(run, *mirror).first->second.admit(link);
      play();
    } else {
      link->send_last(message::error(mirror.error()));
    }
    done();
  });
}

void Gallery::play() {
  const Millis now = arcade_->clock.steady();
  for (auto& [run, mirror] : mirrors_) mirror.play(now);
  std::erase_if(mirrors_, [](const auto& entry) { return !entry.second.is_watched(); });
  if (mirrors_.empty()) return;
  if (!is_polling_ && now >= next_poll_) poll();
  arcade_->relay.set_alarm(now + frame_ms, [this] { play(); });
}

void Gallery::poll() {
  std::map<RunId, Mirror::Progress> asked;
  for (const auto& [run, mirror] : mirrors_) {
    if (!mirror.has_all()) asked.emplace(run, mirror.progress());
  }
  is_polling_ = true;
  next_poll_ = arcade_->clock.steady() + limits::journal_batch_ms;
  arcade_->queries.run([this, asked = std::move(asked)] {
    std::map<RunId, Mirror::News> news;
    try {
      for (const auto& [run, progress] : asked) news.emplace(run, news_of(*arcade_, run, progress));
    } catch (const StoreError& error) {
      spdlog::debug("cannot read the runs that are being watched: {}", error.what());
    }
    arcade_->relay.run([this, asked, news = std::move(news)] {
      is_polling_ = false;
      for (const auto& [run, latest] : news) {
        const auto found = mirrors_.find(run);
        // It may have been left meanwhile, and loaded again at a later point.
        if (found == mirrors_.end() || found->second.progress() != asked.at(run)) continue;
        found->second.take_in(latest, arcade_->clock.steady());
      }
    });
  });
}

}  // namespace tickproof
