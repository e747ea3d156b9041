#include <iostream>

#include "replays/verifier.hpp"
#include "server/cli/content.hpp"
#include "sim/core/bot.hpp"
#include "sim/core/limits.hpp"

namespace tickproof {
namespace {

/// Most runs are cut short, so that thousands are quick. One in fifty is played for an hour.
Millis length_of(int number) {
  return number % 50 == 0 ? limits::hour_ms : 1000 + (Millis{number} * 7919 % limits::minute_ms);
}

int print_runs(const Catalogue& catalogue, const Listing& listing, int count,
               const std::string& seeds) {
  for (int number = 0; number < count; ++number) {
    const Preset& preset =
        listing.presets[static_cast<std::size_t>(number) % listing.presets.size()];
    auto match =
        Choice{&listing, &preset}.start(nullptr, Seed::from_text(seeds + std::to_string(number)));
    if (!match || play_with_bots(*match, length_of(number))) return 1;
    const std::string replay = write_replay(record(*match));
    JsonWriter verdict;
    write_verdict(verdict.begin_object(), verify(catalogue, replay));
    std::cout << replay << '\n' << verdict.end_object().take() << '\n';
  }
  return 0;
}

}  // namespace
}  // namespace tickproof

/// bot_runs GAME COUNT SEEDS [CONTENT]: the bot plays each preset in turn. Each run gives two
/// lines: its replay, and this build's verdict on that.
// NOLINTNEXTLINE(bugprone-exception-escape): each Result is tested before it is read
int main(int argc, char** argv) {
  const std::vector<std::string> arguments(argv + 1, argv + argc);
  auto catalogue = tickproof::Catalogue::load(tickproof::builtin_games());
  if (!catalogue || arguments.size() < 3) return 2;
  tickproof::ScriptLibrary scripts;
  if (arguments.size() > 3 && tickproof::cli::apply_content(*catalogue, scripts, arguments[3], {}))
    return 2;
  const auto listing = catalogue->find(arguments[0]);
  if (!listing) return 2;
  return tickproof::print_runs(*catalogue, **listing, std::stoi(arguments[1]), arguments[2]);
}
