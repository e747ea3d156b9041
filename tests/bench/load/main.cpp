#include <fmt/core.h>
#include <sys/resource.h>

#include <cstdio>

#include "server/base/limits.hpp"
#include "sim/core/fields.hpp"
#include "tests/bench/load/commands.hpp"

namespace tickproof::load {
namespace {

constexpr Range any_rooms{0, static_cast<std::int64_t>(limits::rooms.total)};

std::uint16_t port_in(Fields& job) {
  return static_cast<std::uint16_t>(job.integer("port", {1, 65535}));
}

/// Every count and time has a bound, so that a job stops by itself.
std::function<void()> work_of(Fields& job) {
  const std::size_t command = job.one_of("command", {"play", "submit", "floor"});
  if (command == 0) {
    return [crowd = Crowd{
                .port = port_in(job),
                .pid = static_cast<int>(job.integer("pid", {1, std::numeric_limits<int>::max()})),
                .colyseus = job.flag("colyseus"),
                .token = job.optional_text("token").value_or(""),
                .rooms = job.integer("rooms", {1, any_rooms.max}),
                .spectators = job.optional_integer("spectators", any_rooms).value_or(0),
                .heartbeat = job.flag("heartbeat"),
                .stay_ticks = job.optional_integer("stay_ticks", {0, 100'000}).value_or(0),
                .windows = job.integer("windows", {1, 120}),
                .window_ms = job.integer("window_ms", {100, limits::minute_ms}),
            }] { play(crowd); };
  }
  if (command == 1) {
    return [port = port_in(job), runs = job.integer("runs", {1, 100'000}),
            senders = job.integer("senders", {1, 64})] { submit(port, runs, senders); };
  }
  return serve_floor;
}

void run(std::string_view text) {
  const auto document = parse_json(text);
  if (!document) throw std::runtime_error("give one job, as a JSON object");
  Fields job(**document, "the job", "bad_usage");
  const auto work = work_of(job);
  if (job.failed()) throw std::runtime_error(job.failure().detail);

  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);
  static_cast<void>(std::setvbuf(stdout, nullptr, _IOLBF, 0));
  work();
}

}  // namespace
}  // namespace tickproof::load

int main(int count, char** words) {
  try {
    tickproof::load::run(count == 2 ? words[1] : "");
    return 0;
  } catch (const std::exception& error) {
    static_cast<void>(std::fprintf(stderr, "tickproof_load: %s\n", error.what()));
    return 1;
  }
}
