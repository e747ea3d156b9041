#include <fmt/core.h>

#include <cstdio>
#include <deque>
#include <future>

#include "replays/reader.hpp"
#include "server/base/clock.hpp"
#include "sim/core/bot.hpp"
#include "sim/core/fields.hpp"
#include "tests/bench/load/commands.hpp"
#include "tests/bench/load/wire.hpp"

namespace tickproof::load {
namespace {

/// One account, on one connection.
class Sender {
 public:
  explicit Sender(std::uint16_t port)
      : wire_(port), token_(text_after(R"("token":")", wire_.post("/api/v1/players", "", "{}"))) {}

  /// Gives the bytes of the bodies.
  std::size_t prepare(const Catalogue& catalogue, std::int64_t runs) {
    std::size_t bytes = 0;
    while (std::ssize(bodies_) < runs) {
      const JsonDocument ticket =
          *parse_json(wire_.post("/api/v1/tickets", token_, R"({"game":"snake"})"));
      Fields fields(*ticket, "the ticket", "bad_ticket");
      Match match = *Match::start(*read_spec(catalogue, fields));
      play_with_bots(match, 5 * limits::minute_ms);
      bodies_.push_back(fmt::format(R"({{"ticket":"{}","replay":{}}})", fields.text("ticket"),
                                    write_replay(record(match))));
      bytes += bodies_.back().size();
    }
    return bytes;
  }

  /// Gives how many were accepted, which is all of them unless it throws.
  std::size_t hand_in() {
    for (const std::string& body : bodies_) wire_.post("/api/v1/scores", token_, body);
    return bodies_.size();
  }

 private:
  Wire wire_;
  std::string token_;
  std::vector<std::string> bodies_;
};

std::size_t sum_in_parallel(std::deque<Sender>& senders,
                            const std::function<std::size_t(Sender&)>& work) {
  std::vector<std::future<std::size_t>> parts;
  parts.reserve(senders.size());
  for (Sender& sender : senders) {
    parts.push_back(std::async(std::launch::async, work, std::ref(sender)));
  }
  std::size_t sum = 0;
  for (auto& part : parts) sum += part.get();
  return sum;
}

}  // namespace

void submit(std::uint16_t port, std::int64_t runs, std::int64_t senders) {
  const Catalogue catalogue = *Catalogue::load(builtin_games());
  std::deque<Sender> all;
  while (std::ssize(all) < senders) all.emplace_back(port);
  const auto prepare = [&](Sender& sender) { return sender.prepare(catalogue, runs / senders); };
  fmt::print("{{\"bytes\":{}}}\n", sum_in_parallel(all, prepare));
  static_cast<void>(std::getchar());

  const std::int64_t start_ns = steady_ns();
  const std::size_t handed_in = sum_in_parallel(all, &Sender::hand_in);
  fmt::print("{{\"accepted\":{},\"ns\":{}}}\n", handed_in, steady_ns() - start_ns);
}

}  // namespace tickproof::load
