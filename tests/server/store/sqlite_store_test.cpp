#include "server/store/sqlite_store.hpp"

#include <SQLiteCpp/SQLiteCpp.h>

#include <thread>

#include "protocol/documents.hpp"
#include "server/files.hpp"
#include "server/store/migrations.hpp"
#include "server/store/players.hpp"
#include "server/store/runs.hpp"
#include "sim/core/limits.hpp"
#include "tests/support/runs.hpp"
#include "tests/support/scratch_folder.hpp"

namespace tickproof::test {
namespace {

class SqliteStore : public testing::Test {
 protected:
  [[nodiscard]] SQLite::Database raw() const {
    return {path, SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE};
  }

  void expect_refused_untouched(const std::string& cause) const {
    const std::string before = value_of(read_file(path, limits::replay_bytes));
    EXPECT_THAT(
        [this] { open_sqlite_store(path); },
        testing::ThrowsMessage<StoreError>(testing::AllOf(HasSubstr(path), HasSubstr(cause))));
    EXPECT_EQ(value_of(read_file(path, limits::replay_bytes)), before);
  }

  ScratchFolder folder;
  const std::string path = folder / "test.db";
};

TEST_F(SqliteStore, WritesAheadToALog) {
  open_sqlite_store(path);
  EXPECT_EQ(raw().execAndGet("PRAGMA journal_mode").getString(), "wal");
}

TEST_F(SqliteStore, OnAFullDiskNoWriteOfManyIsClaimedThatDidNotHold) {
  const auto store = open_sqlite_store(path);
  const int pages = raw().execAndGet("PRAGMA page_count").getInt();
  store->write([&](Transaction& db) {
    db.any("PRAGMA max_page_count = " + std::to_string(pages + 30), {});
  });
  std::atomic<int> refused = 0;
  const auto write_many = [&](int thread) {
    for (int number = 0; number < 30; ++number) {
      const PlayerId id = std::to_string(thread) + "-" + std::to_string(number);
      bool held = true;
      try {
        store->write(stored::add_player, Account{{id, id + std::string(1000, 'x')}});
      } catch (const StoreError&) {
        held = false;
        ++refused;
      }
      EXPECT_EQ(store->read(stored::account, id).has_value(), held) << id;
    }
  };
  std::array<std::jthread, 8> threads;
  for (int number = 0; std::jthread & thread : threads) thread = std::jthread(write_many, number++);
  threads = {};
  EXPECT_THAT(refused.load(), testing::AllOf(testing::Gt(0), testing::Lt(240)));
}

TEST_F(SqliteStore, ADatabaseOfTheFirstSchemaOpensWhole) {
  const std::string seed = Seed::from_text("a").hex();
  SQLite::Database first = raw();
  migrate(first, migration_files().first(1));
  first.exec(
      "INSERT INTO players VALUES ('p', 'Ada', 'ada', 5);"
      "INSERT INTO tokens VALUES ('hash', 'p', 5);"
      "INSERT INTO runs VALUES ('r', 'p', 'snake', 1, 'classic', 'live', 'b', '{}', '" +
      seed +
      "', 480, 'quit', 9);"
      "INSERT INTO run_seats VALUES ('r', 0, 3, '[]', 1);"
      "INSERT INTO replays VALUES ('r', 'the replay')");

  const auto store = open_sqlite_store(path);
  const auto account = store->read(stored::account_with_token, std::string("hash"));
  EXPECT_EQ(document::account(account.value_or(Account{})), document::account({{"p", "Ada"}, 5}));
  const auto ranked = store->read(stored::ranked_runs_of, PlayerId("p"));
  ASSERT_EQ(ranked.size(), 1U);
  EXPECT_EQ(ranked[0].entry.score, 3);
  EXPECT_FALSE(store->read(stored::run, RunId("r")).value_or(StoredRun{}).result.paced);
  EXPECT_EQ(store->read(stored::replay, RunId("r")), "the replay");
}

TEST_F(SqliteStore, TournamentsOfTheFourthSchemaSealTheirRunsIfTheirSeedsAreShared) {
  SQLite::Database database = raw();
  migrate(database, migration_files().first(4));
  database.exec(
      "INSERT INTO series VALUES ('s', 'CODE', '');"
      "INSERT INTO tournaments (id, series_id, edition, created_at, secret, seeds, visibility, "
      "names, cap, bots, terms) VALUES ('a', 's', 1, 0, '', 'shared', '', '', 1, 1, ''), "
      "('b', 's', 2, 0, '', 'fresh', '', '', 1, 1, '')");
  migrate(database, migration_files());
  const char* const sealing = "SELECT group_concat(id) FROM tournaments WHERE seals_runs = 1";
  EXPECT_EQ(database.execAndGet(sealing).getString(), "a");
}

TEST_F(SqliteStore, MigrationsRunOnceInOrderAndKeepWhatWasThere) {
  const std::array<EmbeddedFile, 2> steps{
      {{"1", "CREATE TABLE t (a); INSERT INTO t VALUES (1)"}, {"2", "UPDATE t SET a = a + 10"}}};
  SQLite::Database database = raw();
  migrate(database, std::span(steps).first(1));
  migrate(database, steps);
  migrate(database, steps);
  EXPECT_EQ(database.execAndGet("SELECT a FROM t").getInt(), 11);
}

TEST_F(SqliteStore, AFailedMigrationLeavesTheOldSchema) {
  const std::array<EmbeddedFile, 2> steps{
      {{"1", "CREATE TABLE t (a)"}, {"2", "DROP TABLE t; NOT SQL"}}};
  SQLite::Database database = raw();
  migrate(database, std::span(steps).first(1));
  EXPECT_THROW(migrate(database, steps), SQLite::Exception);
  EXPECT_TRUE(database.tableExists("t"));
  EXPECT_EQ(database.execAndGet("PRAGMA user_version").getInt(), 1);
}

TEST_F(SqliteStore, MigrationFilesAreNumberedWithoutGaps) {
  int expected = 0;
  for (const EmbeddedFile& file : migration_files()) {
    EXPECT_EQ(std::stoi(std::string(file.path)), ++expected);
  }
  EXPECT_GT(expected, 0);
}

TEST_F(SqliteStore, ADatabaseFromANewerReleaseIsRefusedUntouched) {
  open_sqlite_store(path);
  raw().exec("PRAGMA user_version = 999");
  expect_refused_untouched("from a newer Tickproof");
}

TEST_F(SqliteStore, AnotherProgramsDatabaseIsRefusedUntouched) {
  raw().exec("CREATE TABLE recipes (name)");
  expect_refused_untouched("belongs to another program");
}

TEST_F(SqliteStore, AFileThatIsNoDatabaseIsRefusedUntouched) {
  ASSERT_FALSE(write_file(path, std::string(500, 'x')));
  expect_refused_untouched("not a database");
}

}  // namespace
}  // namespace tickproof::test
