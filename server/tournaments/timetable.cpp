#include "server/tournaments/timetable.hpp"

#include <absl/time/time.h>
#include <unicode/timezone.h>

#include <filesystem>

namespace tickproof {
namespace {

constexpr absl::CivilSecond epoch(1970);

std::optional<absl::TimeZone> load_zone(const std::string& name) {
  // The library takes any path for a name, and remembers each one that fails.
  const char* folder = secure_getenv("TZDIR");
  const std::string path =
      std::string(folder != nullptr ? folder : "/usr/share/zoneinfo") + "/" + name;
  const bool is_plain = !name.empty() && name.front() >= 'A' && name.front() <= 'Z' &&
                        name.find_first_of(std::string_view(".\0", 2)) == std::string::npos &&
                        name.find("//") == std::string::npos;
  std::error_code unknown;
  absl::TimeZone zone;
  if (is_plain && std::filesystem::is_regular_file(path, unknown) &&
      absl::LoadTimeZone(name, &zone)) {
    return zone;
  }
  return std::nullopt;
}

/// Browsers still send old names, such as Asia/Calcutta, which many systems no longer install.
/// ICU knows a zone's other names, but its own rules age, so those come from the system.
std::optional<absl::TimeZone> zone_named(const std::string& name) {
  if (name == "UTC") return absl::UTCTimeZone();
  std::optional<absl::TimeZone> zone = load_zone(name);
  const icu::UnicodeString id = icu::UnicodeString::fromUTF8(name);
  for (int i = 0; !zone && i < icu::TimeZone::countEquivalentIDs(id); ++i) {
    std::string other;
    zone = load_zone(icu::TimeZone::getEquivalentID(id, i).toUTF8String(other));
  }
  return zone;
}

WallTime instant_in(const absl::TimeZone& zone, LocalTime local) {
  const absl::TimeZone::TimeInfo found = zone.At(epoch + (local / limits::second_ms));
  if (found.kind == absl::TimeZone::TimeInfo::SKIPPED) return absl::ToUnixMillis(found.trans);
  return absl::ToUnixMillis(found.pre) + (local % limits::second_ms);
}

WallTime instant_for(const Repeat& edition, LocalTime local) {
  const auto zone = zone_named(edition.zone);
  return zone ? instant_in(*zone, local) : local - edition.last_offset;
}

}  // namespace

bool is_zone(const std::string& name) { return zone_named(name).has_value(); }

LocalTime local_time(const std::string& zone, WallTime instant) {
  const absl::TimeZone found = zone_named(zone).value_or(absl::UTCTimeZone());
  return instant + (found.At(absl::FromUnixMillis(instant)).offset * limits::second_ms);
}

WallTime instant_of(const std::string& zone, LocalTime local) {
  return instant_in(zone_named(zone).value_or(absl::UTCTimeZone()), local);
}

Millis period_of(Every every) { return every == Every::day ? limits::day_ms : 7 * limits::day_ms; }

WallTime start_of(const Repeat& edition) { return instant_for(edition, edition.start); }

WallTime end_of(const Repeat& edition) {
  if (edition.length % limits::day_ms == 0) {
    return instant_for(edition, edition.start + edition.length);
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

Repeat edition_at(Repeat edition, WallTime now) {
  while (end_of(edition) > now) edition.start -= period_of(edition.every);
  return next_edition(edition, now);
}

}  // namespace tickproof
