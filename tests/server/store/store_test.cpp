#include <thread>

#include "protocol/documents.hpp"
#include "server/store/custody.hpp"
#include "server/store/players.hpp"
#include "server/store/runs.hpp"
#include "tests/support/runs.hpp"
#include "tests/support/scratch_database.hpp"

namespace tickproof::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class AnyStore : public testing::TestWithParam<Dialect> {
 protected:
  void open_run(const RunId& id) const {
    store->write([&](Transaction& db) {
      const Player player{"of " + id, id};
      stored::add_player(db, {player});
      stored::open_journal(db, {.id = id, .player = player, .game = "snake"}, spec_of("snake", id),
                           "hash", "gone");
    });
  }

  void report(Tenure tenure, Millis t, Pieces pieces = {}) const {
    store->write(stored::add_reports,
                 Reports{{"r", {{.t = t, .tenure = tenure}, std::move(pieces)}}});
  }

  [[nodiscard]] Millis journalled_time() const {
    return store->read(stored::tail_of, RunId("r"), 0U).value_or(JournalTail{{.t = -1}}).bookmark.t;
  }

  ScratchDatabase database{GetParam()};
  std::unique_ptr<Store> store = database.open();
};

INSTANTIATE_TEST_SUITE_P(On, AnyStore, testing::Values(Dialect::sqlite, Dialect::postgres),
                         [](const auto& each) {
                           return each.param == Dialect::sqlite ? "SQLite" : "PostgreSQL";
                         });

TEST_P(AnyStore, ARunComesBackWholeAfterReopening) {
  const Seed seed = Seed::from_text("a");
  const Player player{"p", "Rob'); DROP TABLE runs;--", true};
  const StoredRun run{
      {"r", player, "vault", 2, "timed", "live", R"({"turn_ms":4000})", seed.commitment()},
      {seed,
       {{3, {-1}, true}, {4, {9'000'000'000}, false}},
       5280,
       "finished",
       1'772'625'600'123,
       "b",
       false,
       true}};
  store->write(stored::add_player, Account{player});
  store->write(stored::add_run, run, std::string("the replay"));

  store = database.open();
  const StoredRun back = store->read(stored::run, RunId("r")).value_or(StoredRun{});
  EXPECT_EQ(document::run({back}), document::run({run}));
  EXPECT_EQ(store->read(stored::replay, RunId("r")), "the replay");
}

TEST_P(AnyStore, AWriteThatThrowsLeavesNothingAndTheStoreCarriesOn) {
  const auto add_twice = [](Transaction& db) {
    stored::add_player(db, {{"p", "Ada"}});
    stored::add_player(db, {{"p", "Bo"}});
  };
  EXPECT_THROW(store->write(add_twice), StoreError);
  EXPECT_FALSE(store->read(stored::account, PlayerId("p")));
  EXPECT_TRUE(store->write(stored::add_player, Account{{"p", "Ada"}}));
}

TEST_P(AnyStore, WritesFromManyThreadsEachHoldOrFailAloneAndAreSeenOnReturn) {
  const auto write_many = [&](int thread) {
    for (int number = 0; number < 60; ++number) {
      const PlayerId id = std::to_string(thread) + "-" + std::to_string(number);
      const bool fails = number % 3 != 0;
      bool failed = false;
      try {
        store->write([&](Transaction& db) {
          stored::add_player(db, {{id, id}});
          if (number % 3 == 1) stored::add_player(db, {{id, "again"}});
          if (number % 3 == 2) throw std::runtime_error("a change of mind");
        });
      } catch (const std::runtime_error&) {
        failed = true;
      }
      EXPECT_EQ(failed, fails) << id;
      EXPECT_NE(store->read(stored::account, id).has_value(), fails) << id;
    }
  };
  std::array<std::jthread, 8> threads;
  for (int number = 0; std::jthread & thread : threads) thread = std::jthread(write_many, number++);
}

TEST_P(AnyStore, WritesThatTakeTurnsSeeEachOther) {
  store->write(stored::add_player, Account{{"p", "0"}});
  const auto count_up = [&] {
    for (int left = 25; left > 0; --left) {
      store->write([](Transaction& db) {
        stored::take_turn_on_player(db, "p");
        const std::string name = stored::account(db, "p").value_or(Account{}).player.name;
        stored::rename_player(db, "p", {std::to_string(std::stoi(name) + 1), "key"});
      });
    }
  };
  std::array<std::jthread, 8> threads;
  for (std::jthread& thread : threads) thread = std::jthread(count_up);
  threads = {};
  EXPECT_EQ(store->read(stored::account, PlayerId("p")).value_or(Account{}).player.name, "200");
}

TEST_P(AnyStore, ASearchTakesWildcardsAndQuotesAsText) {
  const std::array<std::string, 6> names{"a%b", "a_b", "a\\b", "a'b", "a?b", "a\U0001F40Db"};
  for (const std::string& name : names) store->write(stored::add_player, Account{{name, name}});
  for (const std::string& name : names) {
    const auto found = store->read(stored::accounts_containing, name, 10U);
    ASSERT_EQ(found.size(), 1U) << name;
    EXPECT_EQ(found[0].player.name, name);
  }
}

TEST_P(AnyStore, BytesThatAreNoTextFindNothing) {
  store->write(stored::add_player, Account{{"p", "Ada"}});
  for (const PlayerId& id : {std::string("p\0", 2), std::string("p\xFF"), std::string("p\xC3")}) {
    EXPECT_FALSE(store->read(stored::account, id));
  }
}

TEST_P(AnyStore, ANoticeIsGivenOutOnceAndOnlyIfItsWriteHeld) {
  const Notice held{Notice::Kind::run, "held"};
  store->write([&](Transaction& db) { db.post(held); });
  const auto fail = [](Transaction& db) {
    db.post({Notice::Kind::run, "undone"});
    throw StoreError("a change of mind");
  };
  EXPECT_THROW(store->write(fail), StoreError);
  EXPECT_THAT(store->take_notices(), ElementsAre(held));
  EXPECT_THAT(store->take_notices(), IsEmpty());
}

TEST_P(AnyStore, ARunThatHasBeenTakenOverIsNoLongerItsOldHoldersToWrite) {
  open_run("r");
  report(0, 100, {{0, R"([[50,0,"up"]])"}});
  const auto taken = store->write(stored::seize_run, NodeId("new"), RunId("r"), Tenure{0});
  EXPECT_EQ(taken.value_or(JournalledRun{}).bookmark.t, 100);
  EXPECT_FALSE(store->write(stored::seize_run, NodeId("late"), RunId("r"), Tenure{0}));

  report(0, 900, {{1, R"([[800,0,"left"]])"}});
  EXPECT_FALSE(store->write(stored::close_journal, RunId("r"), Tenure{0}));
  EXPECT_EQ(journalled_time(), 100);
  EXPECT_EQ(store->read(stored::pieces_of, RunId("r"), 0U).size(), 1U);

  report(1, 200);
  EXPECT_EQ(journalled_time(), 200);
  EXPECT_TRUE(store->write(stored::close_journal, RunId("r"), Tenure{1}));
  EXPECT_THAT(store->read(stored::pieces_of, RunId("r"), 0U), IsEmpty());
}

TEST_P(AnyStore, AReportThatIsWrittenTwiceCountsOnce) {
  open_run("r");
  const Pieces pieces{{0, R"([[50,0,"up"]])"}};
  report(0, 100, pieces);
  report(0, 100, pieces);
  EXPECT_EQ(store->read(stored::pieces_of, RunId("r"), 0U), pieces);
}

}  // namespace
}  // namespace tickproof::test
