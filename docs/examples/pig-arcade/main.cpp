#include "files.hpp"
#include "pig.hpp"
#include "server/cli/command_line.hpp"
#include "sim/catalogue.hpp"

int main(int argc, char** argv) {
  auto games = tickproof::builtin_games();
  games.insert(games.begin(), &pig::descriptor());
  return tickproof::cli::run(argc, argv, games, tickproof::pig_client_files());
}
