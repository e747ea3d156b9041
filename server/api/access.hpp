#pragma once

#include "server/api/call.hpp"

namespace tickproof {

struct Arcade;

/// Who may use a route. A visitor needs no token, and is known by one if they send it. An organiser
/// is one of the tournament in the address, or the admin. A monitor is whom `MetricsAccess` lets
/// in.
enum class Access : std::uint8_t { anyone, visitor, player, organiser, admin, monitor };

/// Gives the refusal, if there is one. It may reach the store, and notes in the call who made it.
/// An organiser's route is checked once more by `find_tournament`.
std::optional<HttpResponse> check_access(Arcade& arcade, Access access, Call& call);

/// For a route whose subject is a tournament's id or code: makes it the id.
std::optional<Failure> find_tournament(Arcade& arcade, Access access, Call& call);

}  // namespace tickproof
