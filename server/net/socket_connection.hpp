#pragma once

#include <utility>

#include <boost/asio/awaitable.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/http/message.hpp>
#include <boost/beast/http/string_body.hpp>

#include "server/net/tick_thread.hpp"

namespace tickproof {

using WireRequest = boost::beast::http::request<boost::beast::http::string_body>;

/// Carries a WebSocket from its handshake until it closes.
boost::asio::awaitable<void> serve_socket(boost::asio::ip::tcp::socket socket, WireRequest upgrade,
                                          std::string address, TickThread* thread);

}  // namespace tickproof
