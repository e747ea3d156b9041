#include "server/cli/command_line.hpp"
#include "sim/catalogue.hpp"

int main(int argc, char** argv) {
  return tickproof::cli::run(argc, argv, tickproof::builtin_games());
}
