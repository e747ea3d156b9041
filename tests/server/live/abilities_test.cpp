#include "replays/verifier.hpp"
#include "server/store/rivals.hpp"
#include "server/store/runs.hpp"
#include "sim/core/random.hpp"
#include "tests/support/test_server.hpp"

/// Playing out, hints and recorded rivals, as a live room offers them.
namespace tickproof::test {
namespace {

class Abilities : public testing::Test {
 protected:
  Json replay_of(const Json& run) { return server.get("/runs/" + text_of(run) + "/replay").body; }

  /// The rivals of a run that is started and at once given up.
  Json rivals_of(const Json& player, Json start = Json::object()) {
    Client& client = server.connect();
    start.update({{"game", "blackpowder"}, {"token", player["token"]}});
    const Json started = server.start(client, start);
    client.say({{"type", "go"}});
    client.say({{"type", "quit"}});
    return replay_of(started["run"])["setup"]["rivals"];
  }

  /// Plays as the bot would, with no time passing, and gives the run's id.
  Json play_well(const Json& player, bool to_the_end = true) {
    Client& client = server.connect();
    const RunSpec spec = spec_of("blackpowder", std::to_string(server.entropy.drawn));
    const Json started =
        server.start(client, {{"game", "blackpowder"}, {"token", player["token"]}});
    EXPECT_EQ(started["commitment"], spec.seed.commitment());
    Json inputs = Json::parse(write_replay(record(played_by_bots(spec))))["inputs"];
    if (!to_the_end) inputs.erase(inputs.size() - 1);
    for (const Json& input : inputs) client.input(Json::array_t(input.begin() + 2, input.end()));
    client.say({{"type", "quit"}});
    return started["run"];
  }

  /// How many of a stranger's rivals stand on a crate of that run, in its own round.
  int met(const Json& run, const Json& stranger, const Json& start = Json::object()) {
    const Seed seed = Seed::from_text(text_of(replay_of(run)["seed"]));
    return met(seed, stranger, start);
  }

  int met(const Seed& seed, const Json& stranger, const Json& start = Json::object()) {
    int found = 0;
    for (std::uint32_t round = 0; const Json& rival : rivals_of(stranger, start)) {
      EXPECT_EQ(rival.size(), 4U) << "gunhands, swaps, range and crate: no name";
      if (rival["crate"] == Random(seed, ++round).seed().hex()) ++found;
    }
    return found;
  }

  TestServer server;
  const Json ada = server.sign_up("Ada");
  const Json bo = server.sign_up("Bo");
};

TEST_F(Abilities, AnEmptyServerHasBotRivals) { EXPECT_EQ(rivals_of(ada).size(), 7U); }

TEST_F(Abilities, AFinishedRunIsMetByOthersOnlyAndOutlastsARestart) {
  const Json run = play_well(ada);
  EXPECT_GE(met(run, bo), 3);
  EXPECT_EQ(met(run, ada), 0);
  EXPECT_EQ(met(run, bo, {{"seed", "practice"}}), 0);
  server.restart();
  EXPECT_GE(met(run, bo), 3);
}

TEST_F(Abilities, ThePoolHoldsOnlyTheNewestRivalsOfEachRound) {
  Store& store = server.store();
  StoredRun run = store.read(stored::run, text_of(play_well(ada))).value_or(StoredRun{});
  for (const char* body : {"older", "newer"}) {
    run.card.player.id = text_of(server.sign_up()["id"]);
    ++run.result.finished_at;
    for (const int slot : {1, 2}) store.write(stored::keep_rival, run, RecordedRival{slot, body});
  }
  std::map<int, std::string> pool;
  const BoardId board = run.result.board.value_or("");
  for (const RecordedRival& rival : store.read(stored::rivals_for, board, text_of(bo["id"]), 2U)) {
    pool[rival.slot] += rival.body + " ";
  }
  EXPECT_EQ(pool[1], "newer older ");
  EXPECT_EQ(pool[2], "newer older ");
  EXPECT_THAT(pool[3], HasSubstr("gunhands"));
}

TEST_F(Abilities, ARunThatWasGivenUpLeavesNoRivals) {
  EXPECT_EQ(met(play_well(ada, false), bo), 0);
}

TEST_F(Abilities, RivalsGoWithAVoidedRunABannedPlayerAndADeletedAccount) {
  const Json run = play_well(ada);
  const Seed seed = Seed::from_text(text_of(replay_of(run)["seed"]));
  for (const auto& [subject, action, undo] :
       {std::tuple("/runs/" + text_of(run), "/void", "/restore"),
        std::tuple("/players/" + text_of(ada["id"]), "/ban", "/unban")}) {
    server.moderate(subject + action);
    EXPECT_EQ(met(seed, bo), 0) << action;
    server.moderate(subject + undo);
    EXPECT_GE(met(seed, bo), 3) << undo;
  }
  ASSERT_EQ(server.request("DELETE", "/api/v1/players/me", nullptr, ada["token"]).status, 204);
  EXPECT_EQ(met(seed, bo), 0);
}

TEST_F(Abilities, ADuelComesInOneFrameAndTheNextInputNeedNotWaitForIt) {
  Client& client = server.connect();
  Client& watcher = server.connect(1);
  const Json started = server.start(client, {{"game", "blackpowder"}});
  watcher.say({{"type", "watch"}, {"run", started["run"]}});
  client.input({"hire", 0});
  server.pass(1000);
  const Json duel = only(client.input({"call", 2}), "frame");
  EXPECT_EQ(duel["events"].front()[0], 1000);
  EXPECT_EQ(duel["events"].back()[1], "decided");
  EXPECT_GT(duel["t"], 10'000);
  EXPECT_EQ(watcher.heard().back()["events"], duel["events"]);

  server.pass(50);
  EXPECT_EQ(only(client.input({"next"}), "frame")["t"], duel["t"]);
  server.pass(700);
  EXPECT_EQ(only(client.input({"hire", 0}), "frame")["t"], duel["t"].get<int>() + 700);
  client.say({{"type", "quit"}});
  EXPECT_TRUE(verify(catalogue(), replay_of(started["run"]).dump()));
}

TEST_F(Abilities, AHintTurnsALiveRunIntoPractice) {
  Client& client = server.connect();
  const Json started = server.start(client, {{"game", "gems"}});
  EXPECT_EQ(started["kind"], "live");
  EXPECT_EQ(only(client.input({"hint"}), "frame")["events"][0][1], "hinted");
  const Json ended = only(client.say({{"type", "quit"}}), "ended");
  EXPECT_EQ(ended["ranked"], "[false]"_json);
  EXPECT_EQ(server.get("/runs/" + text_of(started["run"])).body["kind"], "practice");
  EXPECT_EQ(server.get("/leaderboards/gems").body["entries"], Json::array());
}

TEST_F(Abilities, AHintUnranksASubmittedRunAndASecretGameGivesNoTicket) {
  const Json ticket = server.take_ticket(ada, {{"game", "gems"}});
  Match match = start("gems", text_of(ticket["seed"]));
  act(match, {"hint"});
  const Answer receipt = server.submit(ada, ticket, Json::parse(write_replay(record(match))));
  EXPECT_EQ(receipt.status, 201);
  EXPECT_EQ(receipt.body["rank"], nullptr);
  EXPECT_EQ(problem_in(server.post("/tickets", {{"game", "blackpowder"}}, ada["token"])),
            "422 live_only");
}

}  // namespace
}  // namespace tickproof::test
