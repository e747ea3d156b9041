#include "server/store/sqlite_store.hpp"

#include <SQLiteCpp/SQLiteCpp.h>
#include <sqlite3.h>

#include <mutex>
#include <unordered_map>

#include "server/store/migrations.hpp"
#include "sim/core/json_writer.hpp"

namespace tickproof {
namespace {

constexpr int busy_timeout_ms = 5000;

/// A prepared statement with its values, for as long as it is in use.
class BoundStatement final : public Row {
 public:
  BoundStatement(SQLite::Statement& statement, Transaction::Values values)
      : statement_(&statement) {
    int place = 0;
    for (const SqlValue& value : values) {
      ++place;
      if (const auto* number = std::get_if<std::int64_t>(&value.held)) {
        statement.bind(place, *number);
      } else if (const auto* text = std::get_if<const std::string*>(&value.held)) {
        statement.bindNoCopy(place, **text);
      } else {
        statement.bind(place);
      }
    }
  }
  BoundStatement(const BoundStatement&) = delete;
  BoundStatement& operator=(const BoundStatement&) = delete;
  ~BoundStatement() override { statement_->tryReset(); }

  SQLite::Statement* operator->() const { return statement_; }

  [[nodiscard]] bool is_null(const char* column) const override {
    return statement_->isColumnNull(column);
  }
  [[nodiscard]] std::int64_t integer(const char* column) const override {
    return statement_->getColumn(column).getInt64();
  }
  [[nodiscard]] std::string text(const char* column) const override {
    return statement_->getColumn(column).getString();
  }

 private:
  SQLite::Statement* statement_;
};

class SqliteStore final : public Store, private Transaction {
 public:
  explicit SqliteStore(const std::string& path)
      : database_(path, SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE, busy_timeout_ms) {
    migrate(database_, migration_files());
    database_.exec(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON");
    // So that a deleted account is gone from the file too, however SQLite was built.
    database_.exec("PRAGMA secure_delete = ON");
  }

 protected:
  /// One caller at a time, and only our own error type gets out.
  void transact(Access access, const std::function<void(Transaction&)>& work) override {
    const std::scoped_lock lock(mutex_);
    try {
      SQLite::Transaction transaction(database_, access == Access::write
                                                     ? SQLite::TransactionBehavior::IMMEDIATE
                                                     : SQLite::TransactionBehavior::DEFERRED);
      work(*this);
      transaction.commit();
    } catch (const SQLite::Exception& error) {
      throw StoreError(error.what());
    }
  }

 private:
  int execute(const std::string& sql, Values values) override {
    return BoundStatement(prepared(sql), values)->exec();
  }

  void each(const std::string& sql, Values values,
            const std::function<void(const Row&)>& visit) override {
    const BoundStatement row(prepared(sql), values);
    while (row->executeStep()) visit(row);
  }

  SQLite::Statement& prepared(const std::string& sql) {
    return statements_.try_emplace(sql, database_, sql).first->second;
  }

  std::mutex mutex_;
  SQLite::Database database_;
  /// No SQL is made from input, so there are few.
  std::unordered_map<std::string, SQLite::Statement> statements_;
};

}  // namespace

std::unique_ptr<Store> open_sqlite_store(const std::string& path) {
  const auto cannot_use = [&](const std::string& why) {
    return StoreError("cannot use the database " + JsonWriter().value(path).take() + ": " + why);
  };
  try {
    return std::make_unique<SqliteStore>(path);
  } catch (const SQLite::Exception& error) {
    if (error.getErrorCode() != SQLITE_CANTOPEN) throw cannot_use(error.what());
    throw cannot_use("it must be a file, in a folder that exists and can be written");
  } catch (const StoreError& error) {
    throw cannot_use(error.what());
  }
}

}  // namespace tickproof
