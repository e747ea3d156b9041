#include "server/tournaments/timetable.hpp"

#include <date/tz.h>

namespace tickproof {
namespace {

using std::chrono::milliseconds;

/// Null for an unknown name, which then counts as UTC: a series outlasts the loss of its zone.
const date::time_zone* zone_named(const std::string& name) {
  try {
    return date::locate_zone(name);
  } catch (const std::runtime_error&) {
    return nullptr;
  }
}

}  // namespace

bool is_zone(const std::string& name) { return name == "UTC" || zone_named(name) != nullptr; }

LocalTime local_time(const std::string& zone, WallTime instant) {
  const date::time_zone* found = zone_named(zone);
  if (found == nullptr) return instant;
  return found->to_local(date::sys_time<milliseconds>(milliseconds(instant)))
      .time_since_epoch()
      .count();
}

WallTime instant_of(const std::string& zone, LocalTime local) {
  const date::time_zone* found = zone_named(zone);
  if (found == nullptr) return local;
  return found->to_sys(date::local_time<milliseconds>(milliseconds(local)), date::choose::earliest)
      .time_since_epoch()
      .count();
}

Millis period_of(Every every) { return every == Every::day ? limits::day_ms : 7 * limits::day_ms; }

WallTime start_of(const Repeat& edition) { return instant_of(edition.zone, edition.start); }

WallTime end_of(const Repeat& edition) {
  if (edition.length % limits::day_ms == 0) {
    return instant_of(edition.zone, edition.start + edition.length);
  }
  return std::min(start_of(edition) + edition.length, start_of(following(edition)));
}

Repeat following(Repeat edition) {
  edition.start += period_of(edition.every);
  return edition;
}

Repeat next_edition(const Repeat& edition, WallTime now) {
  Repeat next = following(edition);
  while (end_of(next) <= now) next = following(next);
  return next;
}

}  // namespace tickproof
