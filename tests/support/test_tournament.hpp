#pragma once

#include "tests/support/test_server.hpp"

namespace tickproof::test {

/// Options for an hour of Snake on a small board, with `changes` merged in. A null drops a key.
Json snake_hour(const Json& changes = Json::object());
/// Options for a head-to-head format of Blackpowder, which waits to be started.
Json duels(const std::string& format, const Json& changes = Json::object());

/// "valid", or "code: detail".
std::string audit_of(const Json& file);

/// A tournament on a hand-turned server, as its organiser and its players use it.
class TestTournament {
 public:
  TestTournament(TestServer& server, const Json& options);

  // NOLINTBEGIN(modernize-use-nodiscard): they act on the server, so a reply may go unread.
  Answer get(const std::string& route = "", const Json& player = nullptr) const;
  Answer post(const std::string& route, const Json& body, const Json& player) const;
  /// As the organiser.
  Answer order(const std::string& route, const Json& body = nullptr) const {
    return post(route, body, organiser);
  }
  Answer order_on(const Json& player, const std::string& deed, const Json& body = nullptr) const;

  /// Signs up a new account and joins under that nickname. Gives the account.
  Json enter(const std::string& name) const;
  [[nodiscard]] Json me(const Json& player) const { return get("", player).body["me"]; }
  [[nodiscard]] std::string state() const { return get().body.value("state", "gone"); }
  [[nodiscard]] std::string standings() const { return rows(get("/standings").body); }
  [[nodiscard]] Json exported() const { return get("/export").body; }

  /// Gives `started`, or the error.
  Json start(Client& client, const Json& player, const std::string& game = "snake") const;
  /// Plays live as the game's bot would, for that long or to the end. Gives `ended`.
  Json play(const Json& player, Millis for_ms, const std::string& game = "snake") const;
  Answer ticket(const Json& player) const;
  /// Takes a ticket, and hands in a run of Snake with that score. Gives the receipt.
  Json submit(const Json& player, int score) const;

  /// One of those on offer, no swaps, and a range; `choice` picks among the nine.
  Answer hand_in(const Json& player, int choice) const;
  // NOLINTEND(modernize-use-nodiscard)

  Json organiser;
  /// The reply to making it.
  Json made;
  std::string id;

 private:
  TestServer* server_;
};

}  // namespace tickproof::test
