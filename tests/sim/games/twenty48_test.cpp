#include <numeric>

#include "tests/support/trial.hpp"

namespace tickproof::test::twenty48_test {
namespace {

using Row = std::vector<std::int64_t>;
using Rows = std::vector<Row>;

Trial on_board(const Rows& rows, Json changes = Json::object()) {
  changes["board"] = rows;
  return Trial("2048", changes);
}

Rows with_top_row(const Row& row) { return {row, Row(4), Row(4), Row(4)}; }

/// The board after a move, without the tile that then appeared.
Rows slid(Trial& trial, const char* verb) {
  EXPECT_EQ(trial.act(verb), "");
  const Json appeared = event_in(trial.news(), "appeared");
  Rows rows = trial.view()["board"];
  rows[appeared[3]][appeared[2]] = 0;
  return rows;
}

/// A simple model of sliding left: close the gaps, then merge pairs from the left. It returns the
/// row and the points.
std::pair<Row, std::int64_t> plain_slide(Row row) {
  std::int64_t points = 0;
  std::erase(row, 0);
  for (std::size_t i = 0; i + 1 < row.size(); ++i) {
    if (row[i] != row[i + 1]) continue;
    points += row[i] *= 2;
    row.erase(row.begin() + static_cast<std::ptrdiff_t>(i) + 1);
  }
  row.resize(4);
  return {row, points};
}

/// Makes a board with only one line of tiles, laid out from the wall that `verb` slides towards.
Rows laid(const Row& line, std::string_view verb, std::size_t number) {
  Rows rows(4, Row(4));
  for (std::size_t i = 0; i < 4; ++i) {
    const std::size_t along = verb == "left" || verb == "up" ? i : 3 - i;
    (verb == "left" || verb == "right" ? rows[number][along] : rows[along][number]) = line[i];
  }
  return rows;
}

TEST(Twenty48, ATileMergesAtMostOnceAMove) {
  for (const Row& row : {Row{2, 2, 2, 2}, Row{2, 2, 4, 0}}) {
    Trial trial = on_board(with_top_row(row));
    EXPECT_EQ(slid(trial, "left")[0], (Row{4, 4, 0, 0}));
    EXPECT_EQ(trial.outcome().score, row[3] == 2 ? 8 : 4);
  }
}

TEST(Twenty48, EveryRowOfSmallTilesSlidesAsAPlainModelSaysInEveryDirection) {
  const Row tiles{0, 2, 4, 8, 16};
  for (std::size_t code = 1; code < 625; ++code) {
    const Row line{tiles[code % 5], tiles[code / 5 % 5], tiles[code / 25 % 5], tiles[code / 125]};
    const auto [expected, points] = plain_slide(line);
    for (const char* verb : {"left", "right", "up", "down"}) {
      SCOPED_TRACE(Json(line).dump() + verb);
      Trial trial = on_board(laid(line, verb, code % 4));
      if (expected == line) {
        ASSERT_EQ(trial.act(verb), "no_change");
      } else {
        ASSERT_EQ(slid(trial, verb), laid(expected, verb, code % 4));
      }
      ASSERT_EQ(trial.outcome().score, points);
    }
  }
}

TEST(Twenty48, AMoveThatChangesNothingIsRefusedAndAddsNoTile) {
  Trial trial = on_board(with_top_row({2, 4, 0, 0}));
  const Json before = trial.view();
  EXPECT_EQ(trial.act("left"), "no_change");
  EXPECT_EQ(trial.act("up"), "no_change");
  EXPECT_EQ(trial.view(), before);
  EXPECT_TRUE(trial.news().empty());
}

TEST(Twenty48, EventsSayWhereEachTileWentAndWhatItBecame) {
  Trial trial = on_board(with_top_row({2, 2, 0, 8}));
  trial.act("left");
  const Json news = trial.news();
  ASSERT_EQ(news.size(), 3U);
  EXPECT_EQ(news[0], R"([0,"slid",2,1, 1,0,0,0, 3,0,1,0])"_json);
  EXPECT_EQ(news[1], R"([0,"merged",0,0,4,4])"_json);
  EXPECT_EQ(news[2][1], "appeared");
}

TEST(Twenty48, ItStartsWithTwoTilesOfWhichOneInTenIsAFour) {
  std::map<std::int64_t, int> counts;
  std::array<int, 16> at_place{};
  for (int seed = 0; seed < 1000; ++seed) {
    std::size_t place = 0;
    for (const Row& row : Trial("2048", Json::object(), seed).view()["board"].get<Rows>()) {
      for (const std::int64_t tile : row) {
        ++counts[tile];
        at_place[place++] += tile > 0 ? 1 : 0;
      }
    }
  }
  EXPECT_EQ(counts[0], 14'000);
  EXPECT_EQ(counts[2] + counts[4], 2000);
  EXPECT_NEAR(counts[4], 200, 45);
  for (const int count : at_place) EXPECT_NEAR(count, 125, 40);
}

TEST(Twenty48, ReachingTheGoalWinsOnceAndPlayGoesOn) {
  Trial trial = on_board({{1024, 1024, 0, 0}, {1024, 0, 0, 0}, {0, 1024, 0, 0}, Row(4)});
  trial.act("left");
  EXPECT_EQ(event_in(trial.news(), "won"), R"([0,"won",2048])"_json);
  EXPECT_FALSE(trial.over());
  trial.act("up");
  EXPECT_EQ(trial.outcome().score, 4096);
  EXPECT_EQ(event_in(trial.news(), "won"), nullptr);
  EXPECT_EQ(trial.view()["won"], true);
}

TEST(Twenty48, TilesPast32768Work) {
  Trial trial = on_board({{32768, 32768, 65536, 65536}, {1 << 30, 1 << 30, 0, 0}, Row(4), Row(4)});
  const Rows rows = slid(trial, "left");
  EXPECT_EQ(rows[0], (Row{65536, 131072, 0, 0}));
  EXPECT_EQ(rows[1][0], 2'147'483'648);
  EXPECT_EQ(trial.outcome().score, 2'147'483'648 + 196'608);
}

TEST(Twenty48, ItIsOverOnlyWhenNothingCanMove) {
  const Rows full{{8, 16, 8, 16}, {16, 8, 16, 8}, {8, 16, 8, 16}, {32, 32, 64, 128}};
  Trial trial = on_board(full);
  EXPECT_FALSE(trial.over());
  trial.act("left");
  EXPECT_FALSE(trial.over()) << "64 and 64 can merge";
  trial.act("left");
  while (!trial.over()) ASSERT_FALSE(trial.match.act(0, trial.match.position().legal(0).at(0)));
  EXPECT_EQ(trial.view()["stuck"], true);
  const Rows last = trial.view()["board"];
  for (std::size_t i = 0; i < 4; ++i) {
    const Row column{last[0][i], last[1][i], last[2][i], last[3][i]};
    for (const Row& line : {last[i], column}) {
      EXPECT_EQ(std::ranges::adjacent_find(line), line.end());
      EXPECT_EQ(std::ranges::count(line, 0), 0);
    }
  }
}

TEST(Twenty48, ASillyBoardIsRefusedAndAReplayNeedsNone) {
  const auto failure = [](const Json& board) {
    return failure_of(Match::start(spec_of("2048", "s", {{"board", board}})));
  };
  EXPECT_THAT(failure(Rows{{2, 2}, {2, 2}}), HasSubstr("4 rows of 4 tiles"));
  for (const Json& tile : R"([1, 3, -2, 2147483648, "2", null])"_json) {
    Json board = with_top_row(Row(4));
    board[3][3] = tile;
    EXPECT_THAT(failure(board), HasSubstr("bad_config: a tile of board must be")) << tile;
  }
  RunSpec bare = spec_of("2048", "0");
  bare.config = value_of(Config::from_json(*bare.game, Json::object()));
  EXPECT_EQ(view_of(value_of(Match::start(bare)).position()), Trial("2048").view());
}

TEST(Twenty48, TheBotReaches2048OnMostSeeds) {
  int wins = 0;
  for (int seed = 0; seed < 5; ++seed) {
    const Match match = played_by_bots(spec_of("2048", std::to_string(seed)));
    wins += view_of(match.position())["won"] == true ? 1 : 0;
  }
  EXPECT_GE(wins, 4);
}

}  // namespace
}  // namespace tickproof::test::twenty48_test
