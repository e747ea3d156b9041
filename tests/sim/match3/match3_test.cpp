#include <gmock/gmock.h>

#include "sim/match3/dealer.hpp"
#include "sim/match3/encoding.hpp"
#include "tests/support/plain_match3.hpp"

namespace tickproof::test {
namespace {

using namespace match3;
using Picture = std::vector<std::string>;

constexpr Specials classic{Special::cross, Special::cross, Special::wild, Blast::row_and_column,
                           true};

/// Builds a board from a picture: `a` to `g` are colours, capitals are their crosses, `*` is a wild
/// gem and `.` is a hole.
Board board_of(const Picture& rows) {
  Board board = Board::sized(static_cast<int>(rows[0].size()), static_cast<int>(rows.size()));
  for (const Cell cell : cells_in(board.area)) {
    const char gem = rows[static_cast<std::size_t>(cell.y)][static_cast<std::size_t>(cell.x)];
    if (gem != '.') board.put(cell, gem == '*' ? wild_gem : std::tolower(gem) - 'a');
    if (std::isupper(gem) != 0) board.crosses |= only(cell);
  }
  return board;
}

Picture picture_of(const plain::Grid& grid) {
  Picture rows(static_cast<std::size_t>(grid.height));
  grid.each([&](Cell cell) {
    const auto [colour, cross] = grid[cell];
    const std::string_view marks = cross ? "??ABCDEFG" : ".*abcdefg";
    rows[static_cast<std::size_t>(cell.y)] += marks[static_cast<std::size_t>(colour - hole)];
  });
  return rows;
}

Picture picture_of(const Board& board) { return picture_of(plain::Grid::of(board)); }

/// Returns the board after a swap's first level has cleared, before anything falls.
Picture after(const Picture& before, const Swap& swap, const Specials& specials = classic) {
  Board board = board_of(before);
  EXPECT_EQ(board.lines(), 0U);
  EXPECT_TRUE(legal_swaps(board).contains(swap));
  board.exchange(swap);
  clear(board, specials, swap.cells());
  return picture_of(board);
}

TEST(Match3, ThreeGoAndLeaveNothing) {
  EXPECT_EQ(after({"aaba", "cdec"}, {{2, 0}, {3, 0}}), (Picture{"...b", "cdec"}));
}

TEST(Match3, FourLeaveACrossWhereTheGemWasMovedTo) {
  EXPECT_EQ(after({"aaba", "cdac"}, {{2, 1}, {2, 0}}), (Picture{"..A.", "cdbc"}));
}

TEST(Match3, FiveLeaveAWildGem) {
  EXPECT_EQ(after({"aabaa", "cdacd"}, {{2, 0}, {2, 1}}), (Picture{"..*..", "cdbcd"}));
}

TEST(Match3, AnLAndATEachLeaveOneCross) {
  EXPECT_EQ(after({"abaa", "cade", "dafg"}, {{0, 0}, {1, 0}}), (Picture{"bA..", "c.de", "d.fg"}));
  EXPECT_EQ(after({"cad", "aba", "eaf", "gac"}, {{1, 0}, {1, 1}}),
            (Picture{"cbd", ".A.", "e.f", "g.c"}));
}

TEST(Match3, AShapeWithAFiveLeavesOnlyTheWildGem) {
  EXPECT_EQ(after({"cdaef", "aabaa", "deafg", "efagc"}, {{2, 0}, {2, 1}}),
            (Picture{"cdbef", "..*..", "de.fg", "ef.gc"}));
}

TEST(Match3, InACascadeASpecialStandsAtTheCornerOrTheFirstCell) {
  Board board = board_of({"cdabbbb", "deacdef", "aaadefg"});
  clear(board, classic, 0);
  EXPECT_EQ(picture_of(board), (Picture{"cd.B...", "de.cdef", "..Adefg"}));
}

TEST(Match3, AMatchedCrossTakesItsRowAndColumnAndSetsOffOthers) {
  EXPECT_EQ(after({"aAbac", "cdefg", "dEfgb", "efgbc"}, {{2, 0}, {3, 0}}),
            (Picture{".....", "c.efg", ".....", "e.gbc"}));
}

TEST(Match3, ANewSpecialOutlastsTheBlastThatItIsBornIn) {
  EXPECT_EQ(after({"Aabac", "cdafg"}, {{2, 0}, {2, 1}}), (Picture{"..A..", ".dbfg"}));
}

TEST(Match3, AWildGemTakesTheColourThatItIsSwappedWith) {
  EXPECT_EQ(after({"*abc", "bcad", "adba"}, {{0, 0}, {1, 0}}), (Picture{"..bc", "bc.d", ".db."}));
}

TEST(Match3, AWildGemInABlastTakesTheCommonestColourLeft) {
  EXPECT_EQ(after({"aAba*", "cdecd", "dcdce"}, {{2, 0}, {3, 0}}),
            (Picture{".....", "..e.d", "d.d.e"}));
}

TEST(Match3, TwoCrossesBothFireThoughTheyMakeNoLine) {
  EXPECT_EQ(after({"cdef", "gABc", "defg"}, {{1, 1}, {2, 1}}), (Picture{"c..f", "....", "d..g"}));
}

TEST(Match3, AWildGemAndACrossTurnTheColourIntoCrosses) {
  const Picture before{"*Abcd", "bcdef", "cdeaf", "defgb"};
  EXPECT_EQ(after(before, {{0, 0}, {1, 0}}), (Picture{".....", ".cd.f", ".....", ".ef.b"}));
  Specials tame = classic;
  tame.wild_spreads_crosses = false;
  EXPECT_EQ(after(before, {{0, 0}, {1, 0}}, tame), (Picture{".....", ".cdef", ".de.f", ".efgb"}));
}

TEST(Match3, TwoWildGemsClearTheBoard) {
  EXPECT_EQ(after({"**a", "bCd"}, {{0, 0}, {1, 0}}), (Picture{"...", "..."}));
}

TEST(Match3, NoLineWrapsFromOneColumnToTheNext) {
  const Board board = board_of({"ba", "ca", "dc", "ed", "fe", "gf", "ag", "ab"});
  EXPECT_EQ(board.lines(), 0U);
  EXPECT_EQ(legal_swaps(board).size(), 0);
}

TEST(Match3, LevelsDoubleUpToTheTop) {
  std::vector<int> multipliers;
  for (const int level : {1, 2, 3, 4, 5, 70})
    multipliers.push_back(Scoring{10, 8}.multiplier(level));
  EXPECT_THAT(multipliers, testing::ElementsAre(1, 2, 4, 8, 8, 8));
}

TEST(Match3, FallsTellWhereEachGemCameFrom) {
  EXPECT_EQ(with_falls({}, board_of({"ab", ".c", "d."}), board_of({"ef", "ab", "dc"})),
            (Integers{0, 0, 1, 0, 0, -1, 0, 4, 1, 1, 2, 2, 1, 0, 1, 1, 1, -1, 0, 5}));
}

TEST(Match3, AReshuffleKeepsTheGemsAndMakesADeadBoardPlayable) {
  const Board dead = board_of({"abcD", "cdab", "abcd", "cdab"});
  ASSERT_TRUE(legal_swaps(dead).empty());
  for (std::uint32_t stream = 0; stream < 50; ++stream) {
    Random random(Seed{}, stream);
    Board board = dead;
    reshuffle(board, {4, 4, 5}, random);
    EXPECT_FALSE(plain::Grid::of(board).has_line());
    EXPECT_FALSE(plain::legal_swaps(plain::Grid::of(board)).empty());
    for (std::size_t i = 0; i < 4; ++i) EXPECT_EQ(count(board.colours[i]), 4);
    EXPECT_EQ(count(board.crosses & board.colours[3]), 1);
  }
}

TEST(Match3, GemsWithNoGoodOrderGetNewColours) {
  Board board = board_of({"aaaa", "aaaa", "aaaa", "aaaa"});
  Random random(Seed{}, 0);
  reshuffle(board, {4, 4, 5}, random);
  EXPECT_EQ(board.occupied(), board.area);
  EXPECT_EQ(board.lines(), 0U);
  EXPECT_FALSE(legal_swaps(board).empty());
}

TEST(Match3, ABandThatNoDealReachesGivesTheNearest) {
  Random random(Seed{}, 0);
  const Deal nearest = deal_within({4, 4, 7}, {100, 112}, random);
  EXPECT_EQ(nearest.tries, most_deals);
  EXPECT_GE(legal_swaps(nearest.board).size(), 8);
}

/// Boards of every size, with few colours and many specials, so that rare shapes are common.
class RandomBoards {
 public:
  Layout layout() { return {3 + below(6), 3 + below(6), 3 + below(5)}; }
  Specials specials() {
    const auto special = [&] { return static_cast<Special>(below(3)); };
    return {special(), special(), special(), static_cast<Blast>(below(4)), below(2) == 0};
  }

  Board settled() { return with_specials(deal(layout(), random_)); }

  Board with_lines() {
    const Layout shape = layout();
    Board board = Board::sized(shape.width, shape.height);
    board.refill([&](int /*x*/) { return below(shape.colours - 1); });
    return with_specials(board);
  }

 private:
  int below(int bound) {
    return static_cast<int>(random_.below(static_cast<std::uint32_t>(bound)));
  }

  Board with_specials(Board board) {
    const int rarity = 8 << below(5);
    for (const Cell cell : cells_in(board.area)) {
      const int luck = below(rarity);
      if (luck < 2) board.crosses |= only(cell);
      if (luck != 0) continue;
      board.remove(only(cell));
      board.put(cell, wild_gem);
    }
    return board;
  }

  Random random_{Seed::from_text("boards"), 0};
};

TEST(Match3, TheEnumeratorAgreesWithThePlainVersion) {
  RandomBoards boards;
  int fives = 0;
  int deepest = 0;
  for (int i = 0; i < 1200 && !HasFailure(); ++i) {
    const Board board = boards.settled();
    const Specials specials = boards.specials();
    const plain::Grid grid = plain::Grid::of(board);
    ASSERT_FALSE(grid.has_line());
    const std::vector<Prospect> prospects = enumerate(board, specials, {10, 8});
    EXPECT_EQ(prospects, plain::enumerate(grid, specials, {10, 8}))
        << testing::PrintToString(picture_of(board));
    EXPECT_EQ(legal_swaps(board).size(), std::ssize(prospects));
    for (const Prospect& prospect : prospects) {
      fives += prospect.five ? 1 : 0;
      deepest = std::max(deepest, prospect.depth);
    }
  }
  EXPECT_GT(fives, 100);
  EXPECT_GE(deepest, 5);
}

TEST(Match3, ClearingAndDroppingAgreeWithThePlainVersion) {
  RandomBoards boards;
  for (int i = 0; i < 3000 && !HasFailure(); ++i) {
    Board board = boards.with_lines();
    const Specials specials = boards.specials();
    plain::Grid grid = plain::Grid::of(board);
    SCOPED_TRACE(testing::PrintToString(picture_of(board)));
    EXPECT_EQ(board.lines() != 0, grid.has_line());
    EXPECT_EQ(count(clear(board, specials, 0).gone), plain::Level(grid, specials, {}).tokens);
    EXPECT_EQ(picture_of(board), picture_of(grid));
    board.drop();
    grid.drop();
    EXPECT_EQ(picture_of(board), picture_of(grid));
  }
}

}  // namespace
}  // namespace tickproof::test
