#pragma once

#include "protocol/records.hpp"
#include "server/store/store.hpp"

/// Accounts and their tokens. A `name_key` is a name after normalising and case folding.
namespace tickproof::stored {

/// Before any tournament's turn, so that two writes never wait for each other.
void take_turn_on_player(Transaction& db, const PlayerId& id);

/// False if another player has that key.
bool add_player(Transaction& db, const Account& account, const std::string& name_key);
/// False if another player has that key.
bool rename_player(Transaction& db, const PlayerId& id, const std::string& name,
                   const std::string& name_key);
void set_bot(Transaction& db, const PlayerId& id, bool bot);
/// False if it was so already.
bool set_banned(Transaction& db, const PlayerId& id, bool banned);
/// With their tokens, runs and tickets, and their names in the moderation log and in tournaments.
void delete_player(Transaction& db, const PlayerId& id);

std::optional<Account> account(Transaction& db, const PlayerId& id);
std::optional<Account> account_named(Transaction& db, const std::string& name_key);
std::optional<Account> account_with_token(Transaction& db, const std::string& token_hash);
/// An exact match first, and then the newest.
std::vector<Account> accounts_containing(Transaction& db, const std::string& part_of_key,
                                         std::size_t limit);

std::optional<std::string> password_hash(Transaction& db, const PlayerId& id);
void set_password_hash(Transaction& db, const PlayerId& id, const std::optional<std::string>& hash);

void add_token(Transaction& db, const PlayerId& id, const std::string& token_hash, WallTime now);
void delete_token(Transaction& db, const std::string& token_hash);
void delete_other_tokens(Transaction& db, const PlayerId& id, const std::string& kept_hash);

/// For a row that has `player_id`, and the `name`, `bot` and `banned` of that player.
Player player_in(const Row& row);

}  // namespace tickproof::stored
