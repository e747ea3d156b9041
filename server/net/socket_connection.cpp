#include "server/net/socket_connection.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <boost/asio/co_spawn.hpp>
#include <boost/asio/redirect_error.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket/stream.hpp>
#include <deque>

#include "server/arcade.hpp"
#include "server/net/io_loop.hpp"
#include "server/rooms/session.hpp"
#include "server/whole_number.hpp"

namespace tickproof {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace websocket = beast::websocket;
using asio::ip::tcp;
using std::chrono::milliseconds;

auto noting(beast::error_code& error) { return asio::redirect_error(asio::use_awaitable, error); }

/// One coroutine reads. One other does all the writing (messages, pings and the close), which is
/// why two writes can never overlap.
class SocketConnection final : public Peer,
                               public Closable,
                               public std::enable_shared_from_this<SocketConnection> {
 public:
  SocketConnection(tcp::socket socket, TickThread& thread)
      : stream_(std::move(socket)),
        writer_wake_(stream_.get_executor()),
        thread_(&thread),
        opened_at_(thread.arcade.clock.steady()) {
    // Pongs only count as signs of life if Beast's own keep-alive pings are on.
    stream_.set_option(websocket::stream_base::timeout{
        milliseconds(limits::goodbye_ms), milliseconds(thread.gate.socket_silence_ms), true});
    stream_.read_message_max(limits::socket_message_bytes);
    stream_.auto_fragment(false);
    stream_.control_callback([this](websocket::frame_type type, beast::string_view payload) {
      if (type == websocket::frame_type::pong) note_pong(payload);
    });
  }

  asio::awaitable<void> read_all(const WireRequest& upgrade, std::string address) {
    beast::error_code error;
    co_await stream_.async_accept(upgrade, noting(error));
    if (error) co_return;

    const auto session =
        std::make_shared<Session>(thread_->arcade, thread_->rooms, weak_from_this(), address);
    asio::co_spawn(stream_.get_executor(), write_all(shared_from_this()), &log_if_failed);
    thread_->sockets.insert(this);

    beast::flat_buffer buffer;
    for (;; buffer.clear()) {
      co_await stream_.async_read(buffer, noting(error));
      if (error || !pass_on(*session, buffer)) break;
    }
    spdlog::debug("{} socket closed: {}", address, error.message());
    thread_->sockets.erase(this);
    session->close();
    drop();
  }

  void send(Packet packet) override {
    thread_->loop.run(
        [self = shared_from_this(), packet = std::move(packet)] { self->queue(packet); });
  }

  [[nodiscard]] Millis round_trip_ms() const override { return round_trip_ms_; }

  void expel() override { close({websocket::close_code::policy_error, "too many messages"}); }

  void close_gracefully() override {
    close({websocket::close_code::going_away, "the server is stopping"});
  }

 private:
  /// Once the outbox is empty.
  void close(const websocket::close_reason& reason) {
    if (goodbye_) return;
    goodbye_ = reason;
    goodbye_ends_at_ = age() + limits::goodbye_ms;
    writer_wake_.cancel();
  }

  /// False if the socket is to be dropped.
  bool pass_on(Session& session, const beast::flat_buffer& buffer) {
    if (goodbye_) return age() < goodbye_ends_at_;
    try {
      if (stream_.got_text()) {
        session.receive({static_cast<const char*>(buffer.data().data()), buffer.size()});
      } else {
        session.receive_binary();
      }
      return true;
    } catch (...) {
      log_if_failed(std::current_exception());
      return false;
    }
  }

  static asio::awaitable<void> write_all(std::shared_ptr<SocketConnection> self) {
    beast::error_code error;
    auto next_ping = asio::steady_timer::clock_type::now();
    while (!error && !self->dropped_) {
      if (const auto now = asio::steady_timer::clock_type::now(); now >= next_ping) {
        next_ping = now + milliseconds(limits::socket_ping_ms);
        const websocket::ping_data sent_at(std::to_string(self->age()).c_str());
        co_await self->stream_.async_ping(sent_at, noting(error));
      } else if (!self->outbox_.empty()) {
        const Packet packet = self->next_packet();
        co_await self->stream_.async_write(asio::buffer(*packet), noting(error));
      } else if (const auto& goodbye = self->goodbye_) {
        co_await self->stream_.async_close(*goodbye, noting(error));
        break;
      } else {
        beast::error_code woken;
        self->writer_wake_.expires_at(next_ping);
        co_await self->writer_wake_.async_wait(noting(woken));
      }
    }
  }

  void queue(const Packet& packet) {
    if (dropped_) return;
    if (outbox_bytes_ > limits::socket_outbox_bytes) {
      spdlog::info("dropping a socket that has stopped reading");
      drop();
      return;
    }
    outbox_bytes_ += packet->size();
    outbox_.push_back(packet);
    writer_wake_.cancel();
  }

  Packet next_packet() {
    Packet packet = std::move(outbox_.front());
    outbox_.pop_front();
    outbox_bytes_ -= packet->size();
    return packet;
  }

  /// Makes both coroutines end, whatever they are waiting for.
  void drop() {
    dropped_ = true;
    outbox_.clear();
    beast::close_socket(stream_.next_layer());
    writer_wake_.cancel();
  }

  [[nodiscard]] Millis age() const { return thread_->arcade.clock.steady() - opened_at_; }

  void note_pong(std::string_view payload) {
    const auto sent_at = whole_number(payload);
    if (!sent_at || *sent_at < 0) return;
    // A client can dawdle or lie here, which is why rooms cap the window that this buys.
    const Millis sample = std::clamp(age() - *sent_at, Millis{0}, limits::second_ms);
    // Quick to rise and slow to fall, since too small a window costs the player a life.
    round_trip_ms_ = std::max(sample, ((3 * round_trip_ms_) + sample) / 4);
  }

  websocket::stream<tcp::socket, false> stream_;
  asio::steady_timer writer_wake_;
  TickThread* thread_;
  Millis opened_at_;
  std::deque<Packet> outbox_;
  std::size_t outbox_bytes_ = 0;
  std::atomic<Millis> round_trip_ms_ = 0;
  std::optional<websocket::close_reason> goodbye_;
  Millis goodbye_ends_at_ = 0;
  bool dropped_ = false;
};

}  // namespace

asio::awaitable<void> serve_socket(tcp::socket socket, WireRequest upgrade, std::string address,
                                   TickThread* thread) {
  const auto connection = std::make_shared<SocketConnection>(std::move(socket), *thread);
  co_await connection->read_all(upgrade, std::move(address));
}

}  // namespace tickproof
