#include "tests/support/test_server.hpp"

namespace tickproof::test {
namespace {

class Following : public testing::Test {
 protected:
  Json follow(const Json& topics) { return page.say({{"type", "follow"}, {"topics", topics}}); }

  /// The topics that the page has been told of.
  std::string told() {
    std::string topics;
    for (const Json& message : page.heard()) topics += text_of(message.at("topic"));
    return topics;
  }

  TestServer server;
  Client& page = server.connect(1);
  const Json ada = server.sign_up("Ada");
};

TEST_F(Following, BringsOneChangeAndThenNothingUntilItIsRenewed) {
  EXPECT_EQ(follow({"boards/snake", "playing"}),
            R"([{"type":"following","topics":["boards/snake","playing"]}])"_json);
  server.submit_score(ada, 1);
  server.submit_score(ada, 2);
  EXPECT_EQ(told(), "boards/snake");
  follow({"boards/snake"});
  server.request("PATCH", "/api/v1/players/me", {{"name", "Lovelace"}}, ada["token"]);
  EXPECT_EQ(told(), "boards/snake");
}

TEST_F(Following, ARunThatIsNobodysBestChangesItsPlayerAndNoBoard) {
  server.submit_score(ada, 2);
  const std::string profile = "players/" + text_of(ada["id"]);
  follow({"boards/snake", profile});
  server.submit_score(ada, 1);
  EXPECT_EQ(told(), profile);
}

TEST_F(Following, EndsWithTheNextFollowOrTheSocket) {
  follow({"boards/snake"});
  follow(Json::array());
  server.submit_score(ada, 1);
  follow({"boards/snake"});
  page.hang_up();
  server.submit_score(ada, 2);
  EXPECT_EQ(told(), "");
}

TEST_F(Following, ABadListOfTopicsIsRefused) {
  for (const Json& topics :
       {Json{"snake"}, Json{"boards/"}, Json{7}, Json("playing"),
        Json{"boards/" + std::string(limits::topic_bytes, 'x')},
        Json(std::vector<std::string>(limits::followed_topics + 1, "playing"))}) {
    EXPECT_EQ(follow(topics)[0]["code"], "bad_message") << topics;
  }
}

TEST_F(Following, PlayingNowListsARunFromItsClocksStartToItsEnd) {
  Client& player = server.connect();
  follow({"playing"});
  const Json started = server.start(player, {{"token", ada["token"]}});
  EXPECT_EQ(server.get("/playing").body["size"], 0);
  EXPECT_EQ(told(), "");

  player.say({{"type", "go"}});
  EXPECT_EQ(told(), "playing");
  server.pass(1);
  Client& later = server.connect(1);
  server.start(later, {{"game", "vault"}});
  later.say({{"type", "go"}});
  server.moderate("/players/" + text_of(ada["id"]) + "/rename", {{"name", "Bo"}});

  const Json oldest = server.get("/playing?limit=1").body;
  EXPECT_EQ(oldest["size"], 2);
  ASSERT_EQ(oldest["runs"].size(), 1U);
  EXPECT_EQ(oldest["runs"][0]["id"], started["run"]);
  EXPECT_EQ(oldest["runs"][0]["player"]["name"], "Bo");
  EXPECT_FALSE(oldest["runs"][0].contains("seed"));
  EXPECT_EQ(server.get("/playing?game=vault").body["runs"][0]["game"], "vault");
  EXPECT_EQ(problem_in(server.get("/playing?game=chess")), "404 unknown_game");

  follow({"playing"});
  player.say({{"type", "quit"}});
  EXPECT_EQ(told(), "playing");
  EXPECT_EQ(server.get("/playing?game=snake").body, R"({"size":0,"runs":[]})"_json);
}

}  // namespace
}  // namespace tickproof::test
