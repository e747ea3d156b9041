#include "pig.hpp"

#include "tests/support/games_under_test.hpp"
#include "tests/support/trial.hpp"

namespace tickproof::test {

std::vector<const Descriptor*> games_under_test() { return {&pig::descriptor()}; }

TEST(Pig, AnEmptyPotCannotBeBanked) { EXPECT_EQ(Trial("pig").act("bank"), "empty_pot"); }

TEST(Pig, AOneLosesThePotAndTheTurn) {
  Trial run("pig", {{"turns", 1}});
  while (!run.over()) ASSERT_EQ(run.act("roll"), "");
  EXPECT_EQ(run.view(), R"({"die":1, "pot":0, "banked":0, "turns":0})"_json);
}

}  // namespace tickproof::test
