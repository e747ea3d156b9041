#pragma once

#include <functional>
#include <vector>

#include "server/api/call.hpp"

namespace tickproof {

/// Who may use a route. A visitor needs no token, and is known by one if they send it. An organiser
/// is one of the tournament in the address, or the admin. A monitor is whom `MetricsAccess` lets
/// in.
enum class Access : std::uint8_t { anyone, visitor, player, organiser, admin, monitor };

/// The limits that count requests from one address.
enum class Rate : std::uint8_t { none, accounts, starts, simulations, exports, tournaments };

using Handler = std::function<Reply(const Call&)>;

struct Route {
  std::string_view method;
  /// A `*` stands for one segment, and there are two at most.
  std::string_view pattern;
  Handler handler;
  Work work = Work::query;
  Access access = Access::anyone;
  Rate rate = Rate::none;
};

/// The first that matches a request takes it.
using Routes = std::vector<Route>;

inline constexpr std::string_view socket_path = "/api/v1/ws";

/// Gives a function that turns a method of `handlers` into a `Handler`, which keeps them alive.
template <class Handlers>
auto methods_of(Handlers handlers) {
  return [shared = std::make_shared<const Handlers>(std::move(handlers))](
             Reply (Handlers::*method)(const Call&) const) -> Handler {
    return [shared, method](const Call& call) { return ((*shared).*method)(call); };
  };
}

}  // namespace tickproof
