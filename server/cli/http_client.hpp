#pragma once

#include <string>

#include "server/api/http.hpp"

namespace tickproof {

/// A Tickproof server, as the command line reaches it: over HTTP, or HTTPS with the system's
/// certificates, and through the proxy that the environment names.
class Remote {
 public:
  /// Takes `http://HOST:PORT/PREFIX` or part of it. Fails with `bad_usage`.
  static Result<Remote> at(const std::string& address);

  /// Blocks. Any status is a reply; with none it fails with `unreachable`. The token may be empty.
  [[nodiscard]] Result<HttpResponse> post(const std::string& route, const std::string& token,
                                          const std::string& body) const;
  [[nodiscard]] Result<HttpResponse> get(const std::string& route) const;

  /// In one spelling, with no slash at the end.
  std::string url;
  /// The path below which the server is found. Most have none.
  std::string prefix;
  bool is_loopback = false;
};

}  // namespace tickproof
