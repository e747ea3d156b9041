#include "server/base/limits.hpp"
#include "tests/support/test_tournament.hpp"

namespace tickproof::test {
namespace {

using testing::Not;

class Fairness : public testing::Test {
 protected:
  [[nodiscard]] Json start_message(const Json& player) const {
    return {{"type", "start"},
            {"game", "snake"},
            {"token", player["token"]},
            {"tournament", contest.id}};
  }

  Json runs_of(const Json& player) {
    return server.get("/players/" + text_of(player["id"]) + "/runs").body["runs"];
  }

  TestServer server;
  TestTournament contest{server, snake_hour({{"visibility", "public"}, {"seeds", "shared"}})};
  const Json ada = contest.enter("Ada");
  const Json bo = contest.enter("Bo");
};

TEST_F(Fairness, OfTwentyStartsAtOnceThreeAreAdmittedAndQuittingRefundsNone) {
  std::vector<Client*> clients;
  for (std::size_t i = 0; i < 20; ++i) {
    clients.push_back(&server.connect(i % 2));
    clients.back()->session->receive(start_message(ada).dump());
  }
  server.settle();
  std::multiset<std::string> answers;
  for (Client* client : clients) {
    const Json answer = client->heard().at(0);
    answers.insert(answer.contains("attempt") ? answer["attempt"].dump() : text_of(answer["code"]));
    client->say({{"type", "quit"}});
  }
  EXPECT_EQ(answers.count("no_attempts"), 17U);
  EXPECT_THAT(answers, testing::IsSupersetOf({"1", "2", "3"}));
  server.restart();
  EXPECT_EQ(contest.start(server.connect(), ada)["code"], "no_attempts");
}

TEST_F(Fairness, ADroppedRunIsChargedOnceItsStartWasSentAndNotBefore) {
  Client& unseen = server.connect();
  unseen.session->receive(start_message(ada).dump());
  unseen.hang_up();
  EXPECT_EQ(contest.me(ada)["attempts_left"][0], 3);

  Client& peeking = server.connect();
  EXPECT_EQ(contest.start(peeking, ada)["attempt"], 1);
  peeking.hang_up();
  server.pass(limits::seat_kept_ms);
  EXPECT_EQ(contest.me(ada)["attempts"][0]["progress"], "lost");
  EXPECT_EQ(contest.start(server.connect(), ada)["attempt"], 2);
}

TEST_F(Fairness, NothingIsChargedForAStartThatIsRefused) {
  const auto code_for = [&](const Json& changes) {
    Json message = start_message(ada);
    message.update(changes);
    return server.connect().say(message).at(0)["code"];
  };
  EXPECT_EQ(code_for({{"game", "gems"}}), "wrong_game");
  EXPECT_EQ(code_for({{"preset", "vast"}}), "wrong_game");
  EXPECT_EQ(code_for({{"seed", "mine"}}), "bad_message");
  EXPECT_EQ(code_for({{"config", {{"width", 30}}}}), "bad_message");
  EXPECT_EQ(problem_in(contest.ticket(ada)), "422 wrong_play");
  server.rooms().close();
  EXPECT_EQ(code_for(Json::object()), "busy");
  EXPECT_EQ(contest.me(ada)["attempts_left"][0], 3);
}

TEST_F(Fairness, AttemptKHasOneSeedForAllUnlessSeedsAreFresh) {
  const auto seeds_in = [&](const TestTournament& where) {
    std::vector<Json> commitments;
    for (const Json& player : {where.enter("Cy"), where.enter("Di")}) {
      for (int i = 0; i < 2; ++i)
        commitments.push_back(where.start(server.connect(), player)["commitment"]);
    }
    return commitments;
  };
  const auto shared = seeds_in(contest);
  EXPECT_THAT(shared, testing::ElementsAre(shared[2], shared[3], Not(shared[3]), shared[3]));
  const auto fresh = seeds_in(TestTournament(server, snake_hour({{"seeds", "fresh"}})));
  EXPECT_EQ(std::set(fresh.begin(), fresh.end()).size(), 4U);
}

TEST_F(Fairness, NoReplyHoldsTheSecretOrASeedUntilTheClose) {
  const Json ended = contest.play(ada, 5000);
  const std::string run = ended["run"];
  std::string all = ended.dump() + contest.made.dump() + runs_of(ada).dump();
  for (const Json& reader : {ada, bo, contest.organiser, Json{{"token", admin_token}}}) {
    for (const char* route : {"", "/standings", "/entrants", "/csv", "/export", "/rounds"}) {
      all += contest.get(route, reader).response.body;
    }
    for (const std::string& route :
         {"/runs/" + run, "/runs/" + run + "/replay", std::string("/tournaments")}) {
      all += server.request("GET", "/api/v1" + route, nullptr, reader["token"]).response.body;
    }
    all += server.post("/playback", {{"run", run}}, reader["token"]).response.body;
  }
  all += server.moderate("/runs/" + run + "/restore").response.body;

  const Json closed = contest.order("/close").body;
  EXPECT_EQ(Seed::from_text(text_of(closed["secret"])).commitment(),
            text_of(contest.made["commitment"]));
  EXPECT_THAT(all, Not(HasSubstr(text_of(closed["secret"]))));
  EXPECT_THAT(all, Not(HasSubstr(text_of(server.get("/runs/" + run + "/replay").body["seed"]))));
}

TEST_F(Fairness, ASealedRunPlaysAndShowsToItsOwnerAlone) {
  const Json run{{"run", contest.play(ada, 5000)["run"]}};
  EXPECT_EQ(server.post("/playback", run, ada["token"]).status, 200);
  for (const Json& token : {bo["token"], contest.organiser["token"], Json("")}) {
    EXPECT_EQ(problem_in(server.post("/playback", run, token)), "403 sealed");
  }

  Client& playing = server.connect();
  const Json live = contest.start(playing, ada)["run"];
  playing.say({{"type", "go"}});
  const auto watch = [&](const Json& token) {
    return server.connect().say({{"type", "watch"}, {"run", live}, {"token", token}}).at(0);
  };
  for (const Json& token : {bo["token"], contest.organiser["token"], Json()}) {
    EXPECT_EQ(watch(token)["code"], "sealed");
  }
  EXPECT_EQ(watch("made-up")["code"], "unauthorized");
  EXPECT_EQ(watch(ada["token"])["type"], "watching");
  EXPECT_EQ(server.get("/playing").body["size"], 0);
  EXPECT_EQ(contest.get().body["featured"], nullptr);

  contest.order("/close", {{"grace", false}});
  EXPECT_EQ(server.post("/playback", run).status, 200);
}

TEST_F(Fairness, ASealedRunThatCannotBeStoredStillKeepsItsSeed) {
  Client& client = server.connect();
  contest.start(client, ada);
  client.say({{"type", "go"}});
  server.request("DELETE", "/api/v1/players/me", nullptr, ada["token"]);
  const Json error = only(client.heard(), "error");
  EXPECT_EQ(error["code"], "unauthorized");
  EXPECT_FALSE(error.contains("replay"));
  EXPECT_EQ(contest.get().body["under_way"], 0);
}

TEST_F(Fairness, WithFreshSeedsTheLeadersRunIsFeaturedAndCanBeWatched) {
  const TestTournament fresh(server, snake_hour({{"seeds", "fresh"}}));
  const Json cy = fresh.enter("Cy");
  const Json di = fresh.enter("Di");
  EXPECT_TRUE(fresh.play(di, 5000).contains("seed"));
  for (const Json& player : {cy, di}) {
    Client& client = server.connect();
    fresh.start(client, player);
    client.say({{"type", "go"}});
  }
  const Json featured = fresh.get().body["featured"];
  EXPECT_EQ(featured["player"]["name"], "Di");
  EXPECT_EQ(
      server.connect().say({{"type", "watch"}, {"run", featured["run"]}}).at(0)["player"]["name"],
      "Di");
  EXPECT_EQ(server.get("/playing").body["size"], 0);
}

TEST_F(Fairness, OnlyARunThatCouldHaveBeenPlayedOutsideReachesAPublicBoard) {
  const auto outcome = [&](const char* changes) {
    Json options =
        snake_hour(R"({"visibility":"public","seeds":"fresh","games":[{"game":"snake"}]})"_json);
    options.merge_patch(Json::parse(changes));
    const TestTournament where(server, options);
    const Json player = where.enter("Cy");
    const Json ended = where.play(player, 1000, options["games"][0]["game"]);
    EXPECT_EQ(ended["rank"], 1);
    return std::string(ended["board"].is_null() ? "off" : "on") +
           (runs_of(player).empty() ? ", hidden" : "");
  };
  EXPECT_EQ(outcome(R"({"visibility":"code"})"), "off, hidden");
  EXPECT_EQ(outcome(R"({"seeds":"shared"})"), "off");
  EXPECT_EQ(outcome(R"({"games":[{"game":"snake","config":{"food_points":9}}]})"), "off");
  EXPECT_EQ(outcome(R"({"games":[{"game":"blackpowder"}]})"), "off");
  EXPECT_EQ(outcome("{}"), "on");
  server.restart();
  EXPECT_EQ(server.get("/leaderboards/snake").body["size"], 1);
}

TEST_F(Fairness, ATicketIsAnAttemptAndItsReplayStaysSealed) {
  const TestTournament bots(
      server, snake_hour({{"play", "submitted"}, {"attempts", 2}, {"seeds", "shared"}}));
  const Json cy = bots.enter("Cy");
  EXPECT_EQ(bots.start(server.connect(), cy)["code"], "wrong_play");
  const Json ticket = bots.ticket(cy).body;
  EXPECT_EQ(ticket["expires_at"], "2026-03-04T13:02:00.000Z");
  const Json receipt = server.submit(cy, ticket, replay_on(ticket, 3)).body;
  EXPECT_EQ(server.submit(cy, ticket, replay_on(ticket, 3)).body, receipt);
  EXPECT_EQ(receipt["rank"], 1);
  EXPECT_EQ(problem_in(server.get("/runs/" + text_of(receipt["run"]) + "/replay")), "403 sealed");
  EXPECT_EQ(bots.ticket(cy).body["attempt"], 2);
  EXPECT_EQ(problem_in(bots.ticket(cy)), "409 no_attempts");
}

TEST_F(Fairness, ATournamentThatRequiresPaceRefusesASlowRun) {
  const TestTournament paced(server, snake_hour({{"play", "submitted"}, {"pace_required", true}}));
  const Json cy = paced.enter("Cy");
  const Json ticket = paced.ticket(cy).body;
  server.pass(limits::minute_ms);
  EXPECT_EQ(problem_in(server.submit(cy, ticket, replay_on(ticket, 2))), "422 not_paced");
}

}  // namespace
}  // namespace tickproof::test
