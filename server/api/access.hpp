#pragma once

#include "server/api/call.hpp"

namespace tickproof {

struct Arcade;

/// Who may use a route.
enum class Access : std::uint8_t { anyone, player, admin };

/// Gives the refusal, if there is one. For a player, it reaches the store and sets `call.caller`.
std::optional<HttpResponse> check_access(Arcade& arcade, Access access, Call& call);

}  // namespace tickproof
