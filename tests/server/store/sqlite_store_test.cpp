#include "server/store/sqlite_store.hpp"

#include <SQLiteCpp/SQLiteCpp.h>

#include <thread>

#include "server/base/files.hpp"
#include "server/store/migrations.hpp"
#include "server/store/players.hpp"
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

TEST_F(SqliteStore, TheBaselineIsTheSchemaThatWasReleased) {
  const auto shape_of = [](SQLite::Database database) {
    SQLite::Statement parts(
        database,
        "SELECT t.name || ' ' || c.cid || ' ' || c.name || ' ' || c.type || c.\"notnull\" || c.pk "
        "|| COALESCE(c.dflt_value, '') FROM sqlite_schema t, pragma_table_info(t.name) c "
        "UNION SELECT t.name || ' ' || k.\"from\" || k.\"table\" || k.on_delete "
        "FROM sqlite_schema t, pragma_foreign_key_list(t.name) k "
        "UNION SELECT t.name || ' ' || i.seqno || i.name FROM sqlite_schema t, "
        "pragma_index_info(t.name) i");
    std::vector<std::string> lines;
    while (parts.executeStep()) lines.push_back(parts.getColumn(0).getString());
    return lines;
  };
  SQLite::Database fresh = raw();
  migrate(fresh, migration_files().first(1));
  const std::vector<std::string> released =
      shape_of({TICKPROOF_SOURCE_DIR "/tests/server/store/fixtures/8.sqlite"});
  EXPECT_GT(released.size(), 100U);
  EXPECT_THAT(shape_of(raw()), testing::ContainerEq(released));
}

TEST_F(SqliteStore, ADatabaseFromBeforeTheFirstReleaseIsRefusedUntouched) {
  open_sqlite_store(path);
  raw().exec("PRAGMA user_version = 7");
  expect_refused_untouched("before the first release");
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
  int expected = 7;
  for (const EmbeddedFile& file : migration_files()) {
    EXPECT_EQ(std::stoi(std::string(file.path)), ++expected);
  }
  EXPECT_GT(expected, 8);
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
