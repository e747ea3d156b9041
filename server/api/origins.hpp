#pragma once

#include <optional>
#include <string>
#include <vector>

#include "server/api/http.hpp"
#include "sim/core/result.hpp"

namespace tickproof {

/// The other sites whose pages may use this server.
class Origins {
 public:
  /// Takes `https://example.org`, or `*` for all. Fails with `bad_usage`.
  static Result<Origins> allowing(const std::vector<std::string>& origins);

  /// Browsers let any page open a WebSocket, so the server has to check. Gives `forbidden_origin`.
  [[nodiscard]] std::optional<Failure> check_socket(const HttpRequest& request,
                                                    const std::string& public_url) const;
  /// Answers the `OPTIONS` by which a browser asks whether a page may call the API.
  [[nodiscard]] HttpResponse preflight(const std::string& origin) const;
  /// Adds the CORS headers that a request from there is due.
  void share(const std::string& origin, HttpResponse& response) const;

 private:
  /// The value of `Access-Control-Allow-Origin`, which is never the request's own text.
  [[nodiscard]] std::optional<std::string> grant_for(const std::string& origin) const;

  bool all_ = false;
  std::vector<std::string> allowed_;
};

}  // namespace tickproof
