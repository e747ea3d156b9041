#pragma once

#include <map>

#include "server/api/access.hpp"
#include "server/api/client_files.hpp"
#include "server/api/compressor.hpp"
#include "server/base/executors.hpp"
#include "server/base/metrics.hpp"
#include "server/base/storage_quota.hpp"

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
    StorageQuota& quota;
    Metrics& metrics;
  };

  Router(Routes routes, ClientFiles client, Dependencies uses)
      : routes_(std::move(routes)), client_(std::move(client)), uses_(std::move(uses)) {}

  /// Calls `respond` once, at once or later from a worker.
  void handle(HttpRequest request, const Respond& respond) const;

  /// Has a worker make the next part of a long body, and then calls `done` there. `parts` must live
  /// until then.
  void make_part(const Address& address, const BodyParts& parts,
                 std::function<void(Result<std::string>)> done) const;

  /// Known from the header alone, so that a body that is too large need not be read.
  [[nodiscard]] std::size_t body_limit(const HttpRequest& request) const;
  static bool is_socket_address(const HttpRequest& request);

 private:
  /// Wraps `respond`, so that the response is compressed, and counted under that name.
  [[nodiscard]] Respond finishing(std::string route_name, const HttpRequest& request,
                                  Respond respond) const;
  void serve_file(const std::string& path, const HttpRequest& request,
                  const Respond& respond) const;
  void dispatch(const Route& route, Call call, const Respond& respond) const;
  [[nodiscard]] HttpResponse call_handler(const Route& route, Call& call, Payer& payer) const;
  /// Runs `step(payer)` where that kind of work belongs, charges the payer for what it stores, and
  /// responds or goes on with the response's `rest`.
  void run_step(const Route& route, Work work, Payer payer,
                std::function<HttpResponse(Payer&)> step, const Respond& respond) const;

  Routes routes_;
  ClientFiles client_;
  Dependencies uses_;
  std::unique_ptr<Compressor> compressor_ = std::make_unique<Compressor>();
};

}  // namespace tickproof
