#include "tests/support/scratch_database.hpp"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "server/base/files.hpp"
#include "server/cli/environment.hpp"
#include "server/store/postgres_connection.hpp"
#include "server/store/postgres_store.hpp"
#include "server/store/sqlite_store.hpp"
#include "sim/core/limits.hpp"
#include "tests/support/runs.hpp"

namespace tickproof::test {
namespace {

class PostgresServer {
 public:
  PostgresServer() {
    std::string script = TICKPROOF_SOURCE_DIR "/tests/support/postgres.sh";
    std::string folder = folder_ / "";
    const std::array<char*, 3> arguments{script.data(), folder.data(), nullptr};
    if (posix_spawn(&process_, script.c_str(), nullptr, nullptr, arguments.data(), environ) != 0) {
      throw std::runtime_error("cannot run " + script);
    }
    while (!try_to_connect()) {
      if (waitpid(process_, nullptr, WNOHANG) != 0) throw std::runtime_error(script + " failed");
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
  }
  PostgresServer(const PostgresServer&) = delete;
  PostgresServer& operator=(const PostgresServer&) = delete;
  ~PostgresServer() {
    kill(process_, SIGQUIT);
    waitpid(process_, nullptr, 0);
  }

  /// Gives its URL. A schema is made much faster than a database.
  std::string new_schema() {
    const std::string name = "test" + std::to_string(++schemas_);
    connection_->run_script("CREATE SCHEMA " + name);
    return url() + "&options=-csearch_path%3D" + name;
  }

 private:
  [[nodiscard]] std::string url() const {
    return "postgres://tickproof@/postgres?host=" + folder_ / "";
  }

  bool try_to_connect() {
    try {
      connection_ = std::make_unique<PostgresConnection>(value_of(PostgresUrl::from_text(url())));
      return true;
    } catch (const StoreError&) {
      return false;
    }
  }

  ScratchFolder folder_;
  pid_t process_ = 0;
  std::unique_ptr<PostgresConnection> connection_;
  int schemas_ = 0;
};

std::string new_schema() {
  static PostgresServer server;
  return server.new_schema();
}

}  // namespace

Dialect dialect_under_test() {
  return cli::environment("TEST_STORE") == "postgres" ? Dialect::postgres : Dialect::sqlite;
}

ScratchDatabase::ScratchDatabase(Dialect dialect)
    : dialect_(dialect),
      location_(dialect == Dialect::sqlite ? folder_ / "test.db" : new_schema()) {}

std::unique_ptr<Store> ScratchDatabase::open() const {
  if (dialect_ == Dialect::sqlite) return open_sqlite_store(location_);
  return open_postgres_store(value_of(PostgresUrl::from_text(location_)));
}

std::string ScratchDatabase::contents() const {
  if (dialect_ == Dialect::sqlite) {
    const Result<std::string> log = read_file(location_ + "-wal", limits::replay_bytes);
    return value_of(read_file(location_, limits::replay_bytes)) + (log ? *log : "");
  }
  std::string rows;
  open()->read([&](Transaction& db) {
    // Notices hold ids alone, and only for minutes.
    db.each(
        "SELECT query_to_xml('TABLE ' || tablename, false, false, '') AS rows FROM pg_tables "
        "WHERE schemaname = current_schema() AND tablename <> 'notices' ORDER BY tablename",
        {}, [&](const Row& row) { rows += row.text("rows"); });
  });
  return rows;
}

}  // namespace tickproof::test
