#include "tests/support/trial.hpp"

namespace tickproof::test {

Json Trial::news() {
  Json events = events_of(*match.spec().game, log_);
  log_.clear();
  return events;
}

Json Trial::until(std::string_view event) {
  const std::vector<EventKind>& kinds = match.spec().game->events;
  const auto is_it = [&](const Event& each) { return kinds[each.kind].name == event; };
  while (std::ranges::none_of(log_.events(), is_it)) {
    if (match.position().next_tick() == never) return nullptr;
    log_.clear();
    tick();
  }
  return event_in(news(), event);
}

Json event_in(const Json& events, std::string_view name) {
  for (const Json& event : events) {
    if (event[1].get_ref<const std::string&>() == name) return event;
  }
  return nullptr;
}

}  // namespace tickproof::test
