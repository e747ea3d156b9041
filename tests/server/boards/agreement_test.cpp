#include <chrono>
#include <set>

#include "sim/core/random.hpp"
#include "tests/support/test_server.hpp"

namespace tickproof::test {
namespace {

/// The server beside a plain list of what has happened, from which each board is sorted afresh.
class BoardsAgainstAList : public testing::TestWithParam<int> {
 protected:
  struct Person {
    Json account;
    bool bot = false;
    bool banned = false;
  };

  struct Run {
    RunId id;
    PlayerId player;
    int score = 0;
    WallTime finished_at = 0;
    bool voided = false;
  };

  void take_random_step() {
    if (people.size() < 6) {
      const Json account = server.sign_up();
      people[account["id"]] = {account};
    }
    auto& [id, person] = *std::next(people.begin(), random.below(6) % std::ssize(people));
    const Json account = person.account;
    const std::uint32_t choice = random.below(20);
    if (choice < 9 && !person.banned) {
      const auto score = static_cast<int>(random.below(3));
      runs.push_back({server.submit_score(account, score)["run"], id, score, server.clock.wall()});
    } else if (choice < 13 && !runs.empty()) {
      Run& run = runs[random.below(static_cast<std::uint32_t>(runs.size()))];
      run.voided = !run.voided;
      server.moderate("/runs/" + run.id + (run.voided ? "/void" : "/restore"));
    } else if (choice < 15) {
      person.banned = !person.banned;
      server.moderate("/players/" + id + (person.banned ? "/ban" : "/unban"));
    } else if (choice < 17 && !person.banned) {
      person.bot = !person.bot;
      server.request("PATCH", "/api/v1/players/me", {{"bot", person.bot}}, account["token"]);
    } else if (choice < 19) {
      server.pass(random.below(2) == 0 ? 1 : limits::day_ms);
    } else {
      server.request("DELETE", "/api/v1/players/me", nullptr, account["token"]);
      std::erase_if(runs, [&](const Run& run) { return account["id"] == run.player; });
      people.erase(account["id"]);
    }
  }

  [[nodiscard]] std::vector<Run> expected(const std::string& period, bool with_bots) const {
    const std::chrono::sys_days today{std::chrono::days(server.clock.wall() / limits::day_ms)};
    const auto monday = today - (std::chrono::weekday(today) - std::chrono::Monday);
    const auto first_day = period == "week" ? monday : today;
    const WallTime since =
        period == "all" ? 0 : first_day.time_since_epoch().count() * limits::day_ms;

    std::vector<Run> sorted = runs;
    std::ranges::sort(
        sorted, {}, [](const Run& run) { return std::tuple(-run.score, run.finished_at, run.id); });
    std::set<PlayerId> seen;
    std::vector<Run> board;
    for (const Run& run : sorted) {
      const Person& person = people.at(run.player);
      const bool counts =
          !run.voided && !person.banned && (with_bots || !person.bot) && run.finished_at >= since;
      if (counts && seen.insert(run.player).second) board.push_back(run);
    }
    return board;
  }

  void expect_board(const std::string& period, bool with_bots) {
    const std::string query =
        "?kind=submitted&period=" + period + (with_bots ? "" : "&bots=exclude");
    const Json entries = server.get("/leaderboards/snake" + query).body["entries"];
    const std::string csv = server.get("/leaderboards/snake/csv" + query).response.body;
    const std::vector<Run> board = expected(period, with_bots);
    ASSERT_EQ(entries.size(), board.size()) << query;
    ASSERT_EQ(std::ranges::count(csv, '\n'), std::ssize(board) + 1);
    for (std::size_t i = 0; i < board.size(); ++i) {
      ASSERT_EQ(entries[i]["run"], board[i].id) << query;
      ASSERT_EQ(entries[i]["rank"], i + 1);
      const std::string around = query + "&limit=1&around=" + board[i].player;
      ASSERT_EQ(server.get("/leaderboards/snake" + around).body["entries"][0], entries[i]);
    }
  }

  void expect_all_views_to_agree() {
    for (const char* period : {"all", "week", "today"}) {
      for (const bool with_bots : {true, false}) expect_board(period, with_bots);
    }
    const std::vector<Run> board = expected("all", true);
    for (const auto& [id, person] : people) {
      const Json bests = server.get("/players/" + id).body["bests"];
      const auto own = std::ranges::find(board, id, &Run::player);
      ASSERT_EQ(bests.size(), own == board.end() ? 0U : 1U);
      if (own == board.end()) continue;
      ASSERT_EQ(bests[0]["rank"], own - board.begin() + 1);
      ASSERT_EQ(server.get("/runs/" + own->id).body["rank"], bests[0]["rank"]);
    }
  }

  TestServer server;
  Random random{Seed::from_text(std::to_string(GetParam())), 0};
  std::map<PlayerId, Person> people;
  std::vector<Run> runs;
};

TEST_P(BoardsAgainstAList, AllViewsAgreeAfterRandomWritesVoidsAndBansAndAfterARestartOrIndexing) {
  for (int step = 1; step <= 150 && !HasFailure(); ++step) {
    take_random_step();
    expect_all_views_to_agree();
    if (step % 50 != 0) continue;
    // As after an upgrade, so that the start must index every run again.
    if (step == 100) server.tamper("UPDATE boards SET sort_order = ''");
    server.restart();
    expect_all_views_to_agree();
  }
  EXPECT_GT(runs.size(), 5U);
}

INSTANTIATE_TEST_SUITE_P(Seeds, BoardsAgainstAList, testing::Range(0, 4));

}  // namespace
}  // namespace tickproof::test
