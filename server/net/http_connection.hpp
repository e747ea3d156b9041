#pragma once

#include <utility>

#include <boost/asio/ip/tcp.hpp>

#include "server/net/tick_thread.hpp"

namespace tickproof {

/// Answers the socket's requests in turn, on its own executor, until it closes or is upgraded.
void spawn_http_connection(boost::asio::ip::tcp::socket socket, TickThread& thread);

}  // namespace tickproof
