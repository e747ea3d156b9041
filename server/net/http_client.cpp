#include "server/net/http_client.hpp"

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/redirect_error.hpp>
#include <boost/asio/ssl.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <boost/asio/use_future.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/core/tcp_stream.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <boost/url/parse.hpp>

#include "server/limits.hpp"
#include "sim/core/json_writer.hpp"

namespace tickproof {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace http = beast::http;
using OutgoingRequest = http::request<http::string_body>;

template <class Stream>
asio::awaitable<HttpResponse> exchange(Stream* stream, const OutgoingRequest* request) {
  // A server that refuses a request may answer, and close, before it has read it all.
  beast::error_code cut_short;
  co_await http::async_write(*stream, *request,
                             asio::redirect_error(asio::use_awaitable, cut_short));
  beast::flat_buffer buffer;
  http::response_parser<http::string_body> parser;
  parser.body_limit(2 * limits::tournament_export_bytes);
  co_await http::async_read(*stream, buffer, parser, asio::use_awaitable);
  http::response<http::string_body> wire = parser.release();

  HttpResponse response;
  response.status = static_cast<int>(wire.result_int());
  response.content_type = wire[http::field::content_type];
  response.body = std::move(wire.body());
  if (wire.count(http::field::location) > 0) {
    response.headers.emplace_back("Location", wire[http::field::location]);
  }
  co_return response;
}

asio::awaitable<HttpResponse> send(const Remote* remote, const OutgoingRequest* request) {
  const auto executor = co_await asio::this_coro::executor;
  asio::ip::tcp::resolver resolver(executor);
  const auto endpoints = resolver.resolve(remote->host, remote->port);
  beast::tcp_stream plain(executor);
  plain.expires_after(std::chrono::milliseconds(limits::answer_ms));
  co_await plain.async_connect(endpoints, asio::use_awaitable);
  if (!remote->secure) co_return co_await exchange(&plain, request);

  asio::ssl::context context(asio::ssl::context::tls_client);
  context.set_default_verify_paths();
  asio::ssl::stream<beast::tcp_stream&> secure(plain, context);
  secure.set_verify_mode(asio::ssl::verify_peer);
  secure.set_verify_callback(asio::ssl::host_name_verification(remote->host));
  SSL_set_tlsext_host_name(secure.native_handle(), remote->host.c_str());
  co_await secure.async_handshake(asio::ssl::stream_base::client, asio::use_awaitable);
  co_return co_await exchange(&secure, request);
}

Result<HttpResponse> ask(const Remote& remote, OutgoingRequest request, const std::string& token) {
  request.set(http::field::host, remote.authority);
  request.set(http::field::content_type, "application/json");
  request.set(http::field::user_agent, "tickproof/" TICKPROOF_VERSION);
  if (!token.empty()) request.set(http::field::authorization, "Bearer " + token);
  request.keep_alive(false);
  request.prepare_payload();

  asio::io_context context;
  auto response = asio::co_spawn(context, send(&remote, &request), asio::use_future);
  context.run();
  try {
    return response.get();
  } catch (const boost::system::system_error& error) {
    return Failure{"unreachable", "no answer from " + remote.url + ": " + error.code().message()};
  }
}

}  // namespace

Result<Remote> Remote::at(const std::string& address) {
  const std::string whole =
      address.find("://") == std::string::npos ? "http://" + address : address;
  const auto url = boost::urls::parse_uri(whole);
  // The address is not shown, since it may hold a password.
  const Failure unusable{"bad_usage", "--server must be an address like http://127.0.0.1:8080"};
  if (!url || url->host_address().empty() || url->has_userinfo() || url->has_query()) {
    return unusable;
  }
  Remote remote;
  remote.secure = url->scheme_id() == boost::urls::scheme::https;
  if (!remote.secure && url->scheme_id() != boost::urls::scheme::http) return unusable;
  if (url->has_port() && url->port_number() == 0) return unusable;

  const std::string usual_port = remote.secure ? "443" : "80";
  remote.host = url->host_address();
  remote.port = url->has_port() ? std::string(url->port()) : usual_port;
  remote.authority = std::string(url->encoded_host_and_port());
  remote.prefix = std::string(url->encoded_path());
  remote.prefix.erase(remote.prefix.find_last_not_of('/') + 1);
  remote.url = (remote.secure ? "https://" : "http://") + remote.authority + remote.prefix;
  return remote;
}

Result<HttpResponse> Remote::post(const std::string& route, const std::string& token,
                                  std::string body) const {
  return ask(*this, {http::verb::post, prefix + "/api/v1" + route, 11, std::move(body)}, token);
}

Result<HttpResponse> Remote::get(const std::string& route) const {
  return ask(*this, {http::verb::get, prefix + "/api/v1" + route, 11}, "");
}

}  // namespace tickproof
