#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "server/room/room.hpp"
#include "sim/catalogue.hpp"

namespace tickproof::wasm {

/// One run on the player's own device, in the room that the server would give it. It answers the
/// WebSocket's messages, and tells its page what the server would store. docs/device.md has both.
class LocalRun {
 public:
  explicit LocalRun(const Catalogue& catalogue);

  /// These two give the messages for the page, one a line.
  std::string receive(std::string_view text, Millis now);
  std::string wake(Millis now);
  /// When `wake` next has something to do, or `never`.
  [[nodiscard]] Millis next_due() const;

 private:
  class Page;

  std::optional<Failure> start(const message::Start& start, const Json& document, Millis now);
  std::optional<Failure> restore(const message::Resume& resume, const Json& document, Millis now);
  std::optional<Failure> handle(std::string_view text, Millis now);
  /// Gives all that has been sent.
  std::string settle(Millis now);
  void report(Room& room, Millis now);
  void finish(const Room& room);

  const Catalogue* catalogue_;
  std::shared_ptr<Page> page_;
  LinkPtr link_;
  std::optional<Room> room_;
  /// All the reports so far as one, since the room drops the inputs that it has reported.
  Report reported_;
};

}  // namespace tickproof::wasm
