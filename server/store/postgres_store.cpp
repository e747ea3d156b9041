#include "server/store/postgres_store.hpp"

#include <mutex>
#include <sstream>

#include "server/limits.hpp"
#include "server/store/migrations.hpp"
#include "server/store/postgres_connection.hpp"
#include "server/store/postgres_listener.hpp"

namespace tickproof {
namespace {

/// Transactions commit in another order than that of their numbers, so no number marks how far a
/// node has read. A snapshot does: it lists the earlier ones that had not ended.
constexpr const char* notices_since =
    "SELECT pg_current_snapshot()::text AS snapshot, "
    "(extract(epoch FROM now()) * 1000)::bigint AS read_at, "
    "(SELECT string_agg(body, '') FROM notices WHERE writer >= pg_snapshot_xmax(?) "
    "AND writer < pg_snapshot_xmax(pg_current_snapshot()) "
    "OR writer = ANY (ARRAY(SELECT pg_snapshot_xip(?)))) AS bodies";

/// Each thread that is in a transaction has a connection, and leaves it for the next.
class PostgresStore final : public Store {
 public:
  explicit PostgresStore(PostgresUrl url) : url_(std::move(url)) {
    auto first = std::make_unique<PostgresConnection>(url_);
    first->begin(Access::write);
    migrate(*first, postgres_migration_files());
    first->commit();
    first->each(
        "SELECT pg_current_snapshot()::text AS snapshot, "
        "(extract(epoch FROM now()) * 1000)::bigint AS read_at",
        {}, [this](const Row& row) { mark_ = mark_in(row); });
    idle_.push_back(std::move(first));
  }

  [[nodiscard]] bool is_shared() const override { return true; }

  std::vector<Notice> take_notices() override {
    Mark next;
    std::istringstream lines;
    read([&](Transaction& db) {
      db.each(notices_since, {mark_.snapshot, mark_.snapshot}, [&](const Row& row) {
        next = mark_in(row);
        lines.str(row.text("bodies"));
      });
    });
    std::vector<Notice> notices;
    if (next.read_at - mark_.read_at > limits::notices_kept_ms / 2) notices.emplace_back();
    for (std::string line; std::getline(lines, line);) {
      notices.push_back({static_cast<Notice::Kind>(line.front()), line.substr(1)});
    }
    mark_ = std::move(next);
    return notices;
  }

  std::shared_ptr<void> listen(std::function<void()> on_notice) override {
    return std::make_shared<PostgresListener>(url_, std::move(on_notice));
  }

 protected:
  void transact(Access access, const Work& work) override {
    for (int tries_left = 2;; --tries_left) {
      std::unique_ptr<PostgresConnection> connection = begun(access);
      try {
        work(*connection);
        connection->commit();
        keep(std::move(connection));
        return;
      } catch (const Deadlock&) {
        if (connection->roll_back()) keep(std::move(connection));
        if (tries_left == 0) throw;
      } catch (...) {
        if (connection && connection->roll_back()) keep(std::move(connection));
        throw;
      }
    }
  }

 private:
  /// How far the notices have been taken, and when by the database's clock.
  struct Mark {
    std::string snapshot;
    std::int64_t read_at = 0;
  };

  static Mark mark_in(const Row& row) { return {row.text("snapshot"), row.integer("read_at")}; }

  /// A restart leaves the idle connections dead, which no caller need hear of.
  std::unique_ptr<PostgresConnection> begun(Access access) {
    if (auto kept = take_idle()) {
      try {
        kept->begin(access);
        return kept;
      } catch (const StoreError&) {
        const std::scoped_lock lock(mutex_);
        idle_.clear();
      }
    }
    auto fresh = std::make_unique<PostgresConnection>(url_);
    fresh->begin(access);
    return fresh;
  }

  std::unique_ptr<PostgresConnection> take_idle() {
    const std::scoped_lock lock(mutex_);
    if (idle_.empty()) return nullptr;
    std::unique_ptr<PostgresConnection> connection = std::move(idle_.back());
    idle_.pop_back();
    return connection;
  }

  void keep(std::unique_ptr<PostgresConnection> connection) {
    const std::scoped_lock lock(mutex_);
    idle_.push_back(std::move(connection));
  }

  PostgresUrl url_;
  Mark mark_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<PostgresConnection>> idle_;
};

}  // namespace

std::unique_ptr<Store> open_postgres_store(const PostgresUrl& url) {
  try {
    return std::make_unique<PostgresStore>(url);
  } catch (const StoreError& error) {
    throw cannot_use(url.shown(), error.what());
  }
}

}  // namespace tickproof
