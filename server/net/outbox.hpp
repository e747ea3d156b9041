#pragma once

#include <utility>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>
#include <vector>

#include "server/base/budget.hpp"
#include "server/base/metrics.hpp"
#include "server/room/link.hpp"

namespace tickproof {

/// A WebSocket's TCP socket, and all that waits to be sent on it, in order. What one turn of the
/// loop adds goes out in one write. Only that loop's thread may use it.
class Outbox : public std::enable_shared_from_this<Outbox> {
 public:
  using Socket = boost::asio::ip::tcp::socket;

  /// `backlog` is to count the bytes that the peer is slow to read.
  Outbox(Socket socket, Budget::Lease backlog, Metrics& metrics);

  /// Sends it as one text frame. A peer that has let too much gather is dropped instead.
  void add_message(Packet text);
  /// Queues bytes that Beast has framed, one call at a time. Calls `sent` once they have gone, or
  /// never will.
  template <class Sent>
  void add_bytes(std::string bytes, Sent sent) {
    bytes_sent_.async_wait(std::move(sent));
    add({make_packet(std::move(bytes)), false});
  }
  /// Drops the connection, and what was not sent.
  void close();

  Socket& socket() { return socket_; }
  [[nodiscard]] bool is_on_this_thread() const { return loop_.running_in_this_thread(); }

 private:
  struct Piece {
    Packet bytes;
    bool needs_frame = false;
  };

  void add(Piece piece);
  void flush();
  /// Drops the connection if too much has gathered for it, or for its address.
  void check_backlog();
  void stage(const Piece& piece);
  void stage_next_pieces();

  Socket socket_;
  Budget::Lease backlog_;
  Metrics* metrics_;
  boost::asio::io_context::executor_type loop_;
  /// This timer never expires. Cancelling it is the signal that bytes were sent.
  boost::asio::steady_timer bytes_sent_{loop_, boost::asio::steady_timer::time_point::max()};
  /// These bytes are shared with other sockets, and are copied only a write's worth at a time.
  std::vector<Piece> pieces_;
  std::size_t first_unstaged_ = 0;
  std::size_t unstaged_bytes_ = 0;
  std::string staged_;
  bool staged_bytes_are_awaited_ = false;
  bool flushing_ = false;
};

}  // namespace tickproof
