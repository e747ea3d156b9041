#include <fstream>
#include <iostream>
#include <span>
#include <sstream>

#include "replays/verifier.hpp"

/// Exits 0 if it is given replays and all of them are valid, digests included.
// NOLINTNEXTLINE(bugprone-exception-escape): each Result is tested before it is read
int main(int argc, char** argv) {
  const auto catalogue = tickproof::Catalogue::load(tickproof::builtin_games());
  if (!catalogue || argc < 2) return 2;
  int failed = 0;
  for (const char* path : std::span(argv + 1, argv + argc)) {
    std::ostringstream bytes;
    bytes << std::ifstream(path, std::ios::binary).rdbuf();
    if (const auto verdict = tickproof::verify(*catalogue, bytes.str()); !verdict) {
      std::cout << path << ": " << verdict.error().failure.detail << '\n';
      ++failed;
    }
  }
  std::cout << argc - 1 - failed << " of " << argc - 1 << " golden replays verify\n";
  return failed == 0 ? 0 : 1;
}
