#pragma once

#include "protocol/tournament.hpp"

/// What an organiser does to the course of a tournament. These only set times and states, and its
/// `Lifecycle` does the rest. Each fails with `wrong_state` where it has no sense.
namespace tickproof::organiser {

using MaybeFailure = std::optional<Failure>;

Failure wrong_state(const Tournament& event, const std::string& deed);

/// Fails with `too_few`, too.
MaybeFailure start(Tournament& event, std::size_t field, WallTime now);
/// Of the tournament, or of its open round. Fails with `bad_request` past the longest.
MaybeFailure extend(Tournament& event, Millis more, WallTime now);
/// Plays that round now.
MaybeFailure advance(Tournament& event, std::int64_t round, WallTime now);
/// Closing again changes nothing, except that it can end the grace.
MaybeFailure close(Tournament& event, bool with_grace, WallTime now);
/// It does not repeat either.
MaybeFailure cancel(Tournament& event, WallTime now);
MaybeFailure stop_repeating(Tournament& event);

MaybeFailure set_disqualified(const Tournament& event, Entrant& entrant, bool disqualified,
                              const std::string& reason);
/// In one game, or in each. Below 0, `more` takes back what is unused. Fails with `bad_request`
/// past the most.
MaybeFailure grant_attempts(const Tournament& event, Entrant& entrant,
                            const std::optional<std::int64_t>& game, int more);

}  // namespace tickproof::organiser
