#include "protocol/client_messages.hpp"
#include "protocol/stdio_session.hpp"
#include "sim/core/notation.hpp"
#include "tests/fuzz/harness.hpp"

namespace tickproof::fuzz {
namespace {

void take_from_socket(std::string_view text) {
  const Result<message::FromClient> parsed = message::parse(text);
  if (!parsed) {
    require_clear(parsed.error());
  } else if (const auto* input = std::get_if<message::Input>(&*parsed)) {
    for (const Listing& listing : catalogue().listings()) {
      const Result<Action> action = parse_action(*listing.game, *input->act);
      if (!action) require_clear(action.error());
    }
  } else if (const auto* start = std::get_if<message::Start>(&*parsed)) {
    const Result<Choice> choice = catalogue().choose(start->game, start->preset);
    const Result<RunSpec> spec =
        choice ? choice->outline(start->config.get(), Seed::from_text(start->seed.value_or("")))
               : choice.error();
    if (!spec) require_clear(spec.error());
  }
}

}  // namespace

/// Each line is a socket's message, and a line for `tickproof play`.
void take(std::string_view bytes) {
  static const Match snake = *catalogue().choose("snake", std::nullopt)->start(nullptr, {});
  StdioSession session(snake);
  while (!bytes.empty()) {
    const std::string_view line = bytes.substr(0, bytes.find('\n'));
    bytes.remove_prefix(std::min(bytes.size(), line.size() + 1));
    take_from_socket(line);
    require_json(session.answer(line));
  }
}

}  // namespace tickproof::fuzz
