#include "tests/bench/load/bot.hpp"

#include <fmt/core.h>

#include <array>

#include "server/base/whole_number.hpp"

namespace tickproof::load {
namespace {

constexpr std::int64_t ticks_per_turn = 8;
constexpr std::int64_t ticks_per_heartbeat = 4;
/// A pong leaves at once, so a few of them tell when the run's clock started, to the millisecond.
constexpr std::int64_t opening_pings = 8;
constexpr std::array<std::string_view, 4> clockwise{"down", "left", "up", "right"};

/// The first byte of each of Colyseus's messages.
namespace colyseus {
constexpr char join_room = 10;
constexpr char room_data = 13;
constexpr char state_patch = 15;
}  // namespace colyseus

std::string packed(std::string_view text) {
  constexpr std::size_t messagepack_short_string = 0xA0;
  return static_cast<char>(messagepack_short_string | text.size()) + std::string(text);
}

}  // namespace

std::unique_ptr<Bot> Bot::player(const Crowd& crowd, std::int64_t quits_at_tick) {
  auto bot = std::make_unique<Bot>(crowd);
  bot->plays_ = true;
  bot->quits_at_tick_ = quits_at_tick;
  Wire& wire = bot->wire_;
  if (crowd.colyseus) {
    const std::string seat = wire.post("/matchmake/create/snake", "", "{}");
    wire.upgrade(fmt::format("/{}/{}?sessionId={}", text_after(R"("processId":")", seat),
                             text_after(R"("roomId":")", seat),
                             text_after(R"("sessionId":")", seat)));
    wire.await_message();
    wire.send({&colyseus::join_room, 1}, Opcode::binary);
    return bot;
  }
  wire.upgrade("/api/v1/ws");
  wire.send(fmt::format(
      R"({{"type":"start","game":"snake","token":"{}","config":{{"tick_ms":{}}},"heartbeat":{}}})",
      crowd.token, tick_ms, crowd.heartbeat));
  bot->run_ = text_after(R"("run":")", wire.await_message());
  wire.send(R"({"type":"go"})");
  return bot;
}

std::unique_ptr<Bot> Bot::spectator(const Crowd& crowd, const std::string& run) {
  auto bot = std::make_unique<Bot>(crowd);
  bot->wire_.upgrade("/api/v1/ws");
  bot->wire_.send(fmt::format(R"({{"type":"watch","run":"{}"}})", run));
  bot->run_ = text_after(R"("run":")", bot->wire_.await_message());
  return bot;
}

bool Bot::listen(Tally& tally) {
  bool stays = wire_.receive();
  while (stays) {
    const auto message = wire_.take_message();
    if (!message) return true;
    stays = hear(*message, tally);
  }
  ++(quits_at_tick_ > 0 && ticks_ >= quits_at_tick_ ? tally.quit : tally.lost);
  return false;
}

bool Bot::hear(std::string_view message, Tally& tally) {
  if (crowd_->colyseus) {
    if (message.starts_with(colyseus::state_patch)) see_tick(tally);
    return true;
  }
  const std::string_view type = text_after(R"("type":")", message);
  if (type == "ended" || type == "error") return false;
  const Millis t = whole_number(text_after(R"("t":)", message)).value_or(0);
  origin_ms_ = std::min(origin_ms_, (wire_.sent_at_ns() / ns_per_ms) - t);
  if (type == "pong") return true;
  if (!plays_ && ticks_ == 0) ticks_ = (t / tick_ms) - 1;
  while (ticks_ < t / tick_ms) {
    see_tick(tally);
    tally.lateness.add(wire_.sent_at_ns() - ((origin_ms_ + (ticks_ * tick_ms)) * ns_per_ms));
  }
  return true;
}

void Bot::see_tick(Tally& tally) {
  ++tally.ticks;
  ++ticks_;
  if (last_tick_ns_ != 0) {
    tally.jitter.add(std::abs(wire_.sent_at_ns() - last_tick_ns_ - (tick_ms * ns_per_ms)));
  }
  last_tick_ns_ = wire_.sent_at_ns();

  if (!plays_ || (quits_at_tick_ > 0 && ticks_ > quits_at_tick_)) return;
  if (ticks_ % ticks_per_turn == 0) turn();
  if (crowd_->colyseus) return;
  if (ticks_ <= opening_pings || (crowd_->heartbeat && ticks_ % ticks_per_heartbeat == 2)) {
    wire_.send(R"({"type":"ping","id":1})");
  }
  if (ticks_ == quits_at_tick_) wire_.send(R"({"type":"quit"})");
}

void Bot::turn() {
  const std::string_view heading = clockwise[static_cast<std::size_t>(turns_++) % clockwise.size()];
  if (crowd_->colyseus) {
    wire_.send(colyseus::room_data + packed("turn") + packed(heading), Opcode::binary);
  } else {
    wire_.send(fmt::format(R"({{"type":"input","seq":{},"act":["{}"],"at":{}}})", turns_, heading,
                           ticks_ * tick_ms));
  }
}

}  // namespace tickproof::load
