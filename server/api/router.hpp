#pragma once

#include <functional>
#include <memory>

#include "server/api/client_files.hpp"
#include "server/api/compressor.hpp"

namespace tickproof {

struct Arcade;

/// Takes each HTTP request to its handler, on the pool where that belongs.
class Router {
 public:
  using Respond = std::function<void(HttpResponse)>;

  Router(Arcade& arcade, ClientFiles client) : arcade_(&arcade), client_(std::move(client)) {}

  /// Calls `respond` once, at once or later from a worker.
  void handle(HttpRequest request, const Respond& respond) const;

  /// Known from the header alone, so that a body that is too large need not be read.
  static std::size_t body_limit(const HttpRequest& request);
  static bool is_socket_address(const HttpRequest& request);

 private:
  void route(HttpRequest request, const Respond& respond) const;

  Arcade* arcade_;
  ClientFiles client_;
  std::unique_ptr<Compressor> compressor_ = std::make_unique<Compressor>();
};

}  // namespace tickproof
