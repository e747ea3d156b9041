#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "server/api/origins.hpp"
#include "server/base/entropy.hpp"
#include "server/base/limits.hpp"
#include "server/net/proxies.hpp"
#include "server/scripts/library.hpp"
#include "server/store/store.hpp"
#include "sim/catalogue.hpp"
#include "sim/core/embedded.hpp"

namespace tickproof {

struct ServerOptions {
  std::string host = "127.0.0.1";
  /// 0 picks a free one.
  std::uint16_t port = 8080;
  std::size_t threads = 1;
  bool rate_limits = true;
  std::optional<std::string> client_folder = std::nullopt;
  std::span<const EmbeddedFile> client_additions;
  std::optional<std::string> admin_token = std::nullopt;
  std::optional<std::string> metrics_token = std::nullopt;
  bool public_metrics = false;
  /// For links and QR codes, with no slash at its end. By default they get `network_url`.
  std::optional<std::string> public_url = std::nullopt;
  /// It has the catalogue's scripted games, and the server adds all that the store has.
  std::shared_ptr<ScriptLibrary> scripts = std::make_shared<ScriptLibrary>();
  Origins origins;
  Proxies proxies;
  std::size_t connections = limits::connections;
  std::int64_t unranked_kept_days = limits::unranked_kept_days;
  /// No flag sets these three. Tests make them small.
  std::size_t connections_per_address = limits::connections_per_address;
  Millis request_ms = limits::request_ms;
  Millis socket_silence_ms = limits::socket_silence_ms;
};

/// The listener, the tick threads and the worker pools. It serves from construction until it is
/// destroyed, which saves every run, and tells each socket before closing it.
class Server {
 public:
  /// Throws `std::runtime_error`, with one line for the operator, if it cannot listen.
  Server(const ServerOptions& options, const Catalogue& catalogue, Store& store, Entropy& entropy);
  ~Server();

  /// The first step of stopping: takes no more connections, stops every clock, and writes the
  /// journal. False if that write failed.
  bool save();

  [[nodiscard]] std::uint16_t port() const;
  /// `http://HOST:PORT`
  [[nodiscard]] std::string url() const;
  /// Where others on the local network reach it. Nothing if it listens on loopback, or the machine
  /// is on no network.
  [[nodiscard]] std::optional<std::string> network_url() const;

 private:
  class Running;
  std::unique_ptr<Running> running_;
};

}  // namespace tickproof
