#pragma once

#include "protocol/tournament.hpp"

/// Time zones, and when the editions of a repeating tournament fall.
namespace tickproof {

/// Whether the system's time zone database has that zone, under this name or another.
bool is_zone(const std::string& name);
LocalTime local_time(const std::string& zone, WallTime instant);
/// A time that the clocks skip is the moment at which they do. Of one that they show twice, it is
/// the first.
WallTime instant_of(const std::string& zone, LocalTime local);

Millis period_of(Every every);
WallTime start_of(const Repeat& edition);
/// An edition of whole days keeps to the clocks, and so may have an hour more or less.
WallTime end_of(const Repeat& edition);
Repeat following(Repeat edition);
/// The first later edition that is not over yet. Those that were missed are left out.
Repeat next_edition(const Repeat& edition, WallTime now);
/// The first that is not over yet, be it earlier or later than this one.
Repeat edition_at(Repeat edition, WallTime now);

}  // namespace tickproof
