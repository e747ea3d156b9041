#include "server/base/limits.hpp"
#include "server/room/room.hpp"
#include "tests/support/test_server.hpp"

namespace tickproof::test {
namespace {

constexpr int long_run_inputs = 3 * limits::evicted_from_inputs;

TEST(Room, HoldsFewOfTheInputsThatItHasReported) {
  const auto nobody = std::make_shared<Link>(std::weak_ptr<Peer>());
  Room room({}, start("vault", "a"), "token", nobody, 0);
  const JsonDocument say = value_of(parse_json(R"(["say",65])"));
  for (int seq = 1; seq <= long_run_inputs; ++seq) {
    room.receive(nobody, message::Input{seq, say}, seq);
    room.report(seq);
    ASSERT_LT(room.match().inputs().size(), limits::evicted_from_inputs);
  }
  EXPECT_EQ(room.match().position().inputs_taken(), long_run_inputs);
}

/// Runs so long that their rooms have dropped inputs, which only the journal has.
class LongRun : public testing::Test {
 protected:
  void say_much() {
    for (int i = 0; i < long_run_inputs; ++i) {
      said.push_back(100 + said.size());
      client->input({"say", said.back()});
      server.pass(70);
    }
  }

  void expect_whole(const Json& replay) {
    Json recorded = Json::array();
    for (const Json& input : replay.at("inputs")) recorded.push_back(input[3]);
    EXPECT_EQ(recorded, said);
    EXPECT_EQ(server.post("/verify", replay).body["valid"], true);
  }

  TestServer server;
  Client* client = &server.connect();
  Json token = server.sign_up()["token"];
  Json started = server.start(*client, {{"game", "vault"}, {"token", token}});
  Json said = Json::array();
  const Json quit = {{"type", "quit"}};
};

TEST_F(LongRun, IsStoredWholeThroughARestartAndACrash) {
  for (const auto how : {TestServer::Stop::orderly, TestServer::Stop::crash}) {
    say_much();
    client->input({"say", said.emplace_back(65)});
    server.pass(limits::second_ms);
    server.go_down(how, 0);
    client = &server.connect();
    EXPECT_EQ(client->resume(started)["ack"], said.size());
  }
  say_much();
  client->say(quit);
  expect_whole(server.replay(started));
}

TEST_F(LongRun, IsWholeThoughHalfOfItNeverReachedAFullDisk) {
  say_much();
  server.disk_full = true;
  say_much();
  expect_whole(only(client->say(quit), "error")["replay"]);
  server.disk_full = false;
  server.pass(limits::store_retry_ms);
  expect_whole(server.replay(started));
}

TEST_F(LongRun, OfADeletedAccountIsNotKept) {
  say_much();
  server.request("DELETE", "/api/v1/players/me", nullptr, token);
  EXPECT_EQ(only(client->heard(), "error")["code"], "unauthorized");
  EXPECT_EQ(server.run(started)["code"], "unknown_run");
}

TEST_F(LongRun, WithAPieceMissingIsNeverStoredInPart) {
  say_much();
  server.tamper("DELETE FROM journal_inputs WHERE place = 0");
  const Json error = only(client->say(quit), "error");
  EXPECT_THAT(text_of(error["detail"]), HasSubstr("damaged"));
  EXPECT_FALSE(error.contains("replay"));
  server.catch_up();
  EXPECT_EQ(server.run(started)["code"], "unknown_run");
}

}  // namespace
}  // namespace tickproof::test
