#pragma once

#include <span>
#include <string_view>

#include "server/api/access.hpp"

namespace tickproof {

class RateLimit;

/// What a handler does decides where it runs, and how large a body it may be sent.
enum class Work : std::uint8_t { trivial, query, password, simulation, replay, lab };

struct Route {
  std::string_view method;
  /// A `*` stands for one segment, and there are two at most.
  std::string_view pattern;
  Reply (*handler)(Arcade&, const Call&);
  Work work;
  Access access = Access::anyone;
  RateLimit Arcade::* rate = nullptr;
};

inline constexpr std::string_view socket_path = "/api/v1/ws";

/// The first that matches a request takes it.
std::span<const Route> route_table();

}  // namespace tickproof
