#include "protocol/csv.hpp"

#include <gtest/gtest.h>

namespace tickproof::test {
namespace {

TEST(Csv, PlainTextIsOnlyQuoted) {
  EXPECT_EQ(csv::text_cell("Jean-Luc, 3=3"), R"("Jean-Luc, 3=3")");
  EXPECT_EQ(csv::text_cell(R"(the "Ace")"), R"("the ""Ace""")");
}

TEST(Csv, AFigureIsInItsOwnUnit) {
  EXPECT_EQ(csv::number_cell(-5, 1), "-5");
  EXPECT_EQ(csv::number_cell(1000, 10), "100.0");
  EXPECT_EQ(csv::number_cell(6009, 1000), "6.009");
}

TEST(Csv, NoCellThatASpreadsheetMightMakeStartsAFormula) {
  for (const std::string sign : {"=", "+", "-", "@", "\t", "\r", "＝", "＋", "－", "＠", " ="}) {
    EXPECT_EQ(csv::text_cell(sign + "1"), "\"'" + sign + "1\"");
    EXPECT_EQ(csv::text_cell("a;" + sign + "1"), "\"a;'" + sign + "1\"");
  }
  EXPECT_EQ(csv::text_cell(R"(a;"=1)"), R"("a;'""=1")");
}

}  // namespace
}  // namespace tickproof::test
