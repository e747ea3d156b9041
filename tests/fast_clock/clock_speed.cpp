#include "server/base/clock.hpp"
#include "server/cli/environment.hpp"

/// Takes the place of the server's own definition, in `tickproof_fast_clock` alone.
int tickproof::clock_speed() {
  static const int speed = std::stoi(cli::environment("TEST_CLOCK_SPEED").value_or("1"));
  return speed;
}
