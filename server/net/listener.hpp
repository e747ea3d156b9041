#pragma once

#include <utility>

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>
#include <functional>

namespace tickproof {

/// Accepts connections, and gives each to a thread on which it then stays.
class Listener {
 public:
  struct Destination {
    boost::asio::any_io_executor executor;
    std::function<void(boost::asio::ip::tcp::socket)> take;
  };

  /// Binds at once. Throws `std::runtime_error`, with one line for the operator, if it cannot.
  Listener(boost::asio::io_context& context, const std::string& host, std::uint16_t port);

  /// Deals connections out to the destinations in turn.
  void start(std::vector<Destination> destinations);
  /// On the listener's own thread.
  void close();

  [[nodiscard]] const boost::asio::ip::tcp::endpoint& endpoint() const { return endpoint_; }

 private:
  void accept_next();

  boost::asio::ip::tcp::acceptor acceptor_;
  boost::asio::steady_timer pause_;
  boost::asio::ip::tcp::endpoint endpoint_;
  std::vector<Destination> destinations_;
  std::size_t accepted_ = 0;
  bool failing_ = false;
};

}  // namespace tickproof
