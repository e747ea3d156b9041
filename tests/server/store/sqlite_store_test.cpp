#include "server/store/sqlite_store.hpp"

#include <SQLiteCpp/SQLiteCpp.h>

#include "protocol/documents.hpp"
#include "server/files.hpp"
#include "server/store/migrations.hpp"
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

TEST_F(SqliteStore, ARunComesBackWholeAfterReopening) {
  const Seed seed = Seed::from_text("a");
  const Player player{"p", "Rob'); DROP TABLE runs;--"};
  const StoredRun run{
      {"r", player, "vault", 2, "timed", "live", R"({"turn_ms":4000})", seed.commitment()},
      {seed,
       {{3, {-1}, true}, {4, {9'000'000'000}, false}},
       5280,
       "finished",
       1'772'625'600'123,
       "b"}};
  open_sqlite_store(path)->add_player(player, "key", "hash", 0);
  open_sqlite_store(path)->add_run(run, "the replay");

  const auto store = open_sqlite_store(path);
  const StoredRun back = store->run("r").value_or(StoredRun{});
  EXPECT_EQ(document::run(back.card, &back.result), document::run(run.card, &run.result));
  EXPECT_EQ(store->replay("r"), "the replay");
  EXPECT_EQ(raw().execAndGet("PRAGMA journal_mode").getString(), "wal");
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
