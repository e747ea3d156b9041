#include <iostream>
#include <sstream>

#include "replays/verifier.hpp"

/// Prints the score that the replay on stdin proves, or why it proves none.
int main() try {
  const auto catalogue = tickproof::Catalogue::load(tickproof::builtin_games());
  if (!catalogue) return 2;

  std::ostringstream replay;
  replay << std::cin.rdbuf();
  const tickproof::Verdict verdict = tickproof::verify(*catalogue, replay.str());
  if (!verdict) {
    const tickproof::Failure& failure = verdict.error().failure;
    std::cout << failure.code << ": " << failure.detail << '\n';
    return 1;
  }
  std::cout << verdict->spec().game->id << ": " << verdict->position().outcome()[0].score << '\n';
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
