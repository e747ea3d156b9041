#include "server/store/players.hpp"

namespace tickproof::stored {
namespace {

std::string accounts(const std::string& rest) {
  return "SELECT id AS player_id, name, bot, banned, created_at, password_hash FROM players " +
         rest;
}

Account account_in(const Row& row) {
  return {player_in(row), row.integer("created_at"), !row.is_null("password_hash")};
}

}  // namespace

void take_turn_on_player(Transaction& db, const PlayerId& id) { db.take_turn("player " + id); }

bool add_player(Transaction& db, const Account& account, const std::string& name_key) {
  db.take_turn("name " + name_key);
  const Player& player = account.player;
  return db.execute(
             "INSERT INTO players (id, name, name_key, bot, created_at) VALUES (?, ?, ?, ?, ?) "
             "ON CONFLICT (name_key) DO NOTHING",
             {player.id, player.name, name_key, player.bot, account.created_at}) == 1;
}

bool rename_player(Transaction& db, const PlayerId& id, const std::string& name,
                   const std::string& name_key) {
  db.take_turn("name " + name_key);
  const auto holder = account_named(db, name_key);
  if (holder && holder->player.id != id) return false;
  db.execute("UPDATE players SET name = ?, name_key = ? WHERE id = ?", {name, name_key, id});
  return true;
}

void set_bot(Transaction& db, const PlayerId& id, bool bot) {
  db.execute("UPDATE players SET bot = ? WHERE id = ?", {bot, id});
}

bool set_banned(Transaction& db, const PlayerId& id, bool banned) {
  return db.execute("UPDATE players SET banned = ? WHERE id = ? AND banned <> ?",
                    {banned, id, banned}) == 1;
}

void delete_player(Transaction& db, const PlayerId& id) {
  db.execute("UPDATE moderation_log SET old_name = NULL, new_name = NULL WHERE player_id = ?",
             {id});
  db.execute(
      "UPDATE entrants SET name = 'Former player', name_key = 'GONE ' || id "
      "WHERE player_id = ? AND on_roster = 0",
      {id});
  db.execute("DELETE FROM players WHERE id = ?", {id});
}

std::optional<Account> account(Transaction& db, const PlayerId& id) {
  return db.one(accounts("WHERE id = ?"), {id}, account_in);
}

std::optional<Account> account_named(Transaction& db, const std::string& name_key) {
  return db.one(accounts("WHERE name_key = ?"), {name_key}, account_in);
}

std::optional<Account> account_with_token(Transaction& db, const std::string& token_hash) {
  return db.one(accounts("WHERE id = (SELECT player_id FROM tokens WHERE hash = ?)"), {token_hash},
                account_in);
}

std::vector<Account> accounts_containing(Transaction& db, const std::string& part_of_key,
                                         std::size_t limit) {
  const std::string place = db.dialect() == Dialect::sqlite ? "instr" : "strpos";
  return db.all(accounts("WHERE " + place +
                         "(name_key, ?) > 0 "
                         "ORDER BY name_key = ? DESC, created_at DESC, id LIMIT ?"),
                {part_of_key, part_of_key, limit}, account_in);
}

std::optional<std::string> password_hash(Transaction& db, const PlayerId& id) {
  return db.one("SELECT password_hash FROM players WHERE id = ? AND password_hash IS NOT NULL",
                {id}, [](const Row& row) { return row.text("password_hash"); });
}

void set_password_hash(Transaction& db, const PlayerId& id,
                       const std::optional<std::string>& hash) {
  db.execute("UPDATE players SET password_hash = ? WHERE id = ?", {hash, id});
}

void add_token(Transaction& db, const PlayerId& id, const std::string& token_hash, WallTime now) {
  db.execute("INSERT INTO tokens (hash, player_id, created_at) VALUES (?, ?, ?)",
             {token_hash, id, now});
}

void delete_token(Transaction& db, const std::string& token_hash) {
  db.execute("DELETE FROM tokens WHERE hash = ?", {token_hash});
}

void delete_other_tokens(Transaction& db, const PlayerId& id, const std::string& kept_hash) {
  db.execute("DELETE FROM tokens WHERE player_id = ? AND hash <> ?", {id, kept_hash});
}

Player player_in(const Row& row) {
  return {row.text("player_id"), row.text("name"), row.flag("bot"), row.flag("banned")};
}

}  // namespace tickproof::stored
