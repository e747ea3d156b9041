#include "server/boards/ranking.hpp"

#include "server/boards/boards.hpp"
#include "server/boards/cursor.hpp"
#include "sim/core/random.hpp"
#include "tests/support/hand_server.hpp"

namespace tickproof::test {
namespace {

std::vector<RunId> runs_of(std::span<const BoardEntry> entries) {
  std::vector<RunId> runs;
  for (const BoardEntry& entry : entries) runs.push_back(entry.run);
  return runs;
}

TEST(Ranking, TheEarlierRunLeadsATieInEitherDirection) {
  for (const char* game : {"snake", "vault"}) {
    Ranking ranking(*listing(game).game);
    ranking.offer({5, {1}, 200, "a", "late"});
    ranking.offer({5, {1}, 100, "b", "early"});
    ranking.offer({5, {1}, 300, "c", "early"});
    EXPECT_THAT(runs_of(ranking.page({9}).entries), testing::ElementsAre("b", "a")) << game;
  }
}

/// Many players, few distinct scores, and beside the ranking a plainly sorted list.
class RankingUnderTies : public testing::Test {
 protected:
  RankingUnderTies() {
    Random random(Seed::from_text("ties"), 0);
    std::vector<BoardEntry> all;
    for (int i = 0; i < 200; ++i) {
      all.push_back({std::int64_t{random.below(3)} - 1,
                     {random.below(2)},
                     random.below(3),
                     std::to_string(random.word()),
                     std::to_string(random.below(37))});
      ranking.offer(all.back());
    }
    std::ranges::sort(all, {}, [](const BoardEntry& entry) {
      return std::tie(entry.score, entry.tiebreak, entry.finished_at, entry.run);
    });
    for (const BoardEntry& entry : all) {
      if (std::ranges::count(sorted, entry.player, &BoardEntry::player) == 0)
        sorted.push_back(entry);
    }
  }

  void expect_window(const Page& page, std::size_t first, std::size_t size) const {
    EXPECT_EQ(page.offset, first);
    EXPECT_EQ(page.board_size, sorted.size());
    EXPECT_EQ(runs_of(page.entries), runs_of(std::span(sorted).subspan(first, size)));
  }

  Ranking ranking{*listing("vault").game};
  std::vector<BoardEntry> sorted;
};

TEST_F(RankingUnderTies, EveryPageInBothDirectionsIsAWindowOfTheSortedList) {
  for (std::size_t limit = 1; limit < 9; ++limit) {
    for (std::size_t i = 0; i < sorted.size(); ++i) {
      const auto through_text = [&](bool forwards) {
        return read_cursor(write_cursor({forwards, sorted[i]}));
      };
      expect_window(ranking.page({limit, through_text(true)}), i + 1,
                    std::min(limit, sorted.size() - i - 1));
      expect_window(ranking.page({limit, through_text(false)}), i - std::min(i, limit),
                    std::min(i, limit));
    }
  }
}

TEST_F(RankingUnderTies, AroundMeIsFullCentredAndKeepsBothEnds) {
  const int last_start = static_cast<int>(sorted.size()) - 5;
  for (std::size_t i = 0; i < sorted.size(); ++i) {
    const auto first = static_cast<std::size_t>(std::clamp(static_cast<int>(i) - 2, 0, last_start));
    expect_window(ranking.page({5, std::nullopt, sorted[i].player}), first, 5);
    EXPECT_EQ(ranking.standing(sorted[i].player).value_or(Standing{}).rank, i + 1);
  }
  expect_window(ranking.page({5, std::nullopt, "a stranger"}), 0, 5);
}

TEST(Boards, DaysAndWeeksTurnOverAtMidnightUtcAndOnMonday) {
  FakeClock clock;
  Boards boards(catalogue(), clock);
  const BoardLabel label{"board", "snake", "classic", 1, "live"};
  const auto leaders = [&] {
    std::string runs;
    for (const Period period : {Period::all, Period::week, Period::today}) {
      const Page page = boards.page(label.id, {period}, {1});
      runs += page.entries.empty() ? "-" : page.entries[0].run;
    }
    return runs;
  };
  boards.add({label, {9, {}, clock.wall(), "a", "me"}});
  clock.now += (limits::day_ms / 2) - 1;
  EXPECT_EQ(leaders(), "aaa");
  clock.now += 1;
  EXPECT_EQ(leaders(), "aa-");
  boards.add({label, {5, {}, clock.wall(), "b", "me"}});
  EXPECT_EQ(leaders(), "aab");
  clock.now += (4 * limits::day_ms) - 1;
  EXPECT_EQ(leaders(), "aa-");
  clock.now += 1;
  EXPECT_EQ(leaders(), "a--");
  boards.add({label, {1, {}, clock.wall(), "c", "me"}});
  EXPECT_EQ(leaders(), "acc");
}

}  // namespace
}  // namespace tickproof::test
