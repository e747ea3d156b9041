#include "server/net/listener.hpp"

#include <spdlog/spdlog.h>

#include "sim/core/json_writer.hpp"

namespace tickproof {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;

std::string cause_of(const boost::system::error_code& error) {
  if (error == asio::error::address_in_use) return "the port is in use; choose another with --port";
  if (error == boost::system::errc::address_not_available)
    return "this machine has no such address";
  return error.message();
}

}  // namespace

Listener::Listener(asio::io_context& context, const std::string& host, std::uint16_t port)
    : acceptor_(context), pause_(context) {
  try {
    const tcp::endpoint wanted =
        *tcp::resolver(context)
             .resolve(host, std::to_string(port), tcp::resolver::numeric_service)
             .begin();
    acceptor_.open(wanted.protocol());
    acceptor_.set_option(tcp::acceptor::reuse_address(true));
    acceptor_.bind(wanted);
    acceptor_.listen();
    endpoint_ = acceptor_.local_endpoint();
  } catch (const boost::system::system_error& error) {
    throw std::runtime_error(
        fmt::format("cannot listen on {} port {}: {}", quote(host), port, cause_of(error.code())));
  }
}

void Listener::start(std::vector<Destination> destinations) {
  destinations_ = std::move(destinations);
  accept_next();
}

void Listener::close() { acceptor_.close(); }

void Listener::accept_next() {
  const Destination& destination = destinations_[accepted_++ % destinations_.size()];
  acceptor_.async_accept(destination.executor, [this, &destination](boost::system::error_code error,
                                                                    tcp::socket socket) {
    if (!acceptor_.is_open()) return;
    if (error) {
      // Most likely there are no file descriptors left, and trying again at once would spin.
      if (!std::exchange(failing_, true)) {
        spdlog::warn("cannot accept connections: {}", error.message());
      }
      pause_.expires_after(std::chrono::milliseconds(250));
      pause_.async_wait([this](boost::system::error_code /*cancelled*/) { accept_next(); });
      return;
    }
    failing_ = false;
    socket.set_option(tcp::no_delay(true), error);
    if (!error) destination.take(std::move(socket));
    accept_next();
  });
}

}  // namespace tickproof
