#pragma once

#include <map>

#include "server/api/access.hpp"
#include "server/api/client_files.hpp"
#include "server/api/compressor.hpp"
#include "server/base/executors.hpp"

namespace tickproof {

/// Takes each HTTP request to its handler, on the pool where that belongs.
class Router {
 public:
  using Respond = std::function<void(HttpResponse)>;

  struct Dependencies {
    const Clock& clock;
    const AccessControl& access;
    WorkerPools pools;
    std::map<Rate, RateLimit*> rates;
  };

  Router(Routes routes, ClientFiles client, Dependencies uses)
      : routes_(std::move(routes)), client_(std::move(client)), uses_(std::move(uses)) {}

  /// Calls `respond` once, at once or later from a worker.
  void handle(HttpRequest request, const Respond& respond) const;

  /// Known from the header alone, so that a body that is too large need not be read.
  [[nodiscard]] std::size_t body_limit(const HttpRequest& request) const;
  static bool is_socket_address(const HttpRequest& request);

 private:
  void route(HttpRequest request, const Respond& respond) const;
  void dispatch(const Route& route, Call call, const Respond& respond) const;

  Routes routes_;
  ClientFiles client_;
  Dependencies uses_;
  std::unique_ptr<Compressor> compressor_ = std::make_unique<Compressor>();
};

}  // namespace tickproof
