#include "server/store/sqlite_store.hpp"

#include <SQLiteCpp/SQLiteCpp.h>
#include <SQLiteCpp/VariadicBind.h>
#include <sqlite3.h>

#include <mutex>
#include <nlohmann/json.hpp>

#include "server/store/migrations.hpp"
#include "sim/core/json_writer.hpp"

namespace tickproof {
namespace {

constexpr int busy_timeout_ms = 5000;

std::vector<std::int64_t> integers_in(const SQLite::Column& column) {
  return nlohmann::json::parse(column.getString()).get<std::vector<std::int64_t>>();
}

class SqliteStore final : public Store {
 public:
  explicit SqliteStore(const std::string& path)
      : database_(path, SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE, busy_timeout_ms) {
    migrate(database_, migration_files());
    database_.exec(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON");
  }

  bool add_player(const Player& player, const std::string& name_key, const std::string& token_hash,
                  WallTime now) override {
    return guarded([&] {
      SQLite::Transaction transaction(database_, SQLite::TransactionBehavior::IMMEDIATE);
      const int added = statement(
                            "INSERT INTO players (id, name, name_key, created_at) "
                            "VALUES (?, ?, ?, ?) ON CONFLICT (name_key) DO NOTHING",
                            player.id, player.name, name_key, now)
                            .exec();
      if (added == 0) return false;
      statement("INSERT INTO tokens (hash, player_id, created_at) VALUES (?, ?, ?)", token_hash,
                player.id, now)
          .exec();
      transaction.commit();
      return true;
    });
  }

  bool rename_player(const Player& player, const std::string& name_key) override {
    return guarded([&] {
      return statement("UPDATE OR IGNORE players SET name = ?, name_key = ? WHERE id = ?",
                       player.name, name_key, player.id)
                 .exec() == 1;
    });
  }

  std::optional<Player> player(const PlayerId& id) override {
    return one_player("SELECT id, name FROM players WHERE id = ?", id);
  }

  std::optional<Player> player_with_token(const std::string& token_hash) override {
    return one_player("SELECT id, name FROM players JOIN tokens ON id = player_id WHERE hash = ?",
                      token_hash);
  }

  void add_run(const StoredRun& run, const std::string& replay) override {
    const RunCard& card = run.card;
    const RunResult& result = run.result;
    guarded([&] {
      SQLite::Transaction transaction(database_, SQLite::TransactionBehavior::IMMEDIATE);
      statement(
          "INSERT INTO runs (id, player_id, game, rules, preset, kind, board, config, seed, "
          "end_ms, reason, finished_at) VALUES (?, ?, ?, ?, ?, ?, nullif(?, ''), ?, ?, ?, ?, ?)",
          card.id, card.player.id, card.game, card.rules, card.preset, card.kind,
          result.board.value_or(""), card.config, result.seed.hex(), result.end, result.reason,
          result.finished_at)
          .exec();
      Seat seat = 0;
      for (const SeatOutcome& outcome : result.outcome) {
        statement(
            "INSERT INTO run_seats (run_id, seat, score, tiebreak, ranked) "
            "VALUES (?, ?, ?, ?, ?)",
            card.id, seat++, outcome.score, JsonWriter().value(outcome.tiebreak).take(),
            outcome.ranked ? 1 : 0)
            .exec();
      }
      statement("INSERT INTO replays (run_id, body) VALUES (?, ?)", card.id, replay).exec();
      transaction.commit();
    });
  }

  std::optional<StoredRun> run(const RunId& id) override {
    return guarded([&]() -> std::optional<StoredRun> {
      auto row = statement(
          "SELECT runs.*, name FROM runs JOIN players ON players.id = player_id "
          "WHERE runs.id = ?",
          id);
      if (!row.executeStep()) return std::nullopt;
      const auto text = [&](const char* column) { return row.getColumn(column).getString(); };
      const auto seed = Seed::from_hex(text("seed"));
      if (!seed) throw StoreError("run " + id + " has a damaged seed");
      const bool ranks = !row.getColumn("board").isNull();
      return StoredRun{
          {id,
           {text("player_id"), text("name")},
           text("game"),
           row.getColumn("rules").getInt(),
           text("preset"),
           text("kind"),
           text("config"),
           seed->commitment()},
          {*seed, outcome_of(id), row.getColumn("end_ms").getInt64(), text("reason"),
           row.getColumn("finished_at").getInt64(),
           ranks ? std::optional(text("board")) : std::nullopt},
      };
    });
  }

  std::optional<std::string> replay(const RunId& id) override {
    return guarded([&] {
      auto row = statement("SELECT body FROM replays WHERE run_id = ?", id);
      return row.executeStep() ? std::optional(row.getColumn(0).getString()) : std::nullopt;
    });
  }

  void each_ranked_run(const std::function<void(const RankedRun&)>& visit) override {
    guarded([&] {
      SQLite::Statement row(
          database_,
          "SELECT board, game, preset, rules, score, tiebreak, finished_at, id, player_id "
          "FROM runs JOIN run_seats ON run_id = id AND seat = 0 WHERE board IS NOT NULL");
      const auto text = [&](int column) { return row.getColumn(column).getString(); };
      while (row.executeStep()) {
        visit({{text(0), text(1), text(2), row.getColumn(3).getInt()},
               {row.getColumn(4).getInt64(), integers_in(row.getColumn(5)),
                row.getColumn(6).getInt64(), text(7), text(8)}});
      }
    });
  }

  void check_ready() override {
    guarded(
        [&] { SQLite::Transaction(database_, SQLite::TransactionBehavior::IMMEDIATE).commit(); });
  }

 private:
  /// One caller at a time, and only our own error type gets out.
  template <class Work>
  std::invoke_result_t<Work> guarded(Work work) {
    const std::scoped_lock lock(mutex_);
    try {
      return work();
    } catch (const SQLite::Exception& error) {
      throw StoreError(error.what());
    }
  }

  template <class... Values>
  SQLite::Statement statement(const char* sql, const Values&... values) {
    SQLite::Statement bound(database_, sql);
    SQLite::bind(bound, values...);
    return bound;
  }

  std::optional<Player> one_player(const char* sql, const std::string& key) {
    return guarded([&]() -> std::optional<Player> {
      auto row = statement(sql, key);
      if (!row.executeStep()) return std::nullopt;
      return Player{row.getColumn(0).getString(), row.getColumn(1).getString()};
    });
  }

  Outcome outcome_of(const RunId& id) {
    auto row = statement(
        "SELECT score, tiebreak, ranked FROM run_seats WHERE run_id = ? ORDER BY seat", id);
    Outcome outcome;
    while (row.executeStep()) {
      outcome.push_back({row.getColumn(0).getInt64(), integers_in(row.getColumn(1)),
                         row.getColumn(2).getInt() != 0});
    }
    return outcome;
  }

  std::mutex mutex_;
  SQLite::Database database_;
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
