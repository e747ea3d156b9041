#include "server/players/moderation.hpp"

#include "server/arcade.hpp"
#include "server/store/custody.hpp"
#include "server/store/moderation_log.hpp"
#include "server/store/players.hpp"
#include "server/store/runs.hpp"
#include "server/tournaments/account_changes.hpp"

namespace tickproof {
namespace {

using MaybeFailure = std::optional<Failure>;

/// A write that needs the account as it is now.
template <class Work>
Ledger::Write on_account(const PlayerId& id, Work work) {
  return [id, work](Transaction& db) -> MaybeFailure {
    const auto account = stored::account(db, id);
    if (!account) return unknown_player(id);
    return work(db, *account);
  };
}

}  // namespace

MaybeFailure Moderation::set_voided(const RunId& id, bool voided) {
  const auto run = arcade_->store.read(stored::run, id);
  if (!run) return Failure{"unknown_run", "there is no finished run " + quote(id)};
  const Player& player = run->card.player;
  return arcade_->ledger.recount(player.id, [&](Transaction& db) {
    LogEntry done = entry(voided ? "void" : "restore", player);
    done.run = id;
    if (stored::set_voided(db, id, voided)) stored::add_log_entry(db, done);
    return std::nullopt;
  });
}

MaybeFailure Moderation::set_banned(const PlayerId& id, bool banned) {
  const auto work = [&](Transaction& db, const Account& account) {
    if (stored::set_banned(db, id, banned)) {
      stored::add_log_entry(db, entry(banned ? "ban" : "unban", account.player));
      for (const RunId& run : banned ? stored::live_runs_of(db, id) : std::vector<RunId>()) {
        stored::ask_to_stop(db, run, StopCause::banned);
      }
      set_entrants_banned(*arcade_, db, id, banned);
    }
    return std::nullopt;
  };
  return arcade_->ledger.recount(id, on_account(id, work));
}

MaybeFailure Moderation::rename(const PlayerId& id, const std::optional<std::string>& name) {
  const auto work = [&](Transaction& db, const Account& account) -> MaybeFailure {
    const Result<Name> claimed = claim_name(arcade_->entropy, name, [&](const Name& offered) {
      return stored::rename_player(db, id, offered);
    });
    if (!claimed) return claimed.error();
    rename_entrants_of(*arcade_, db, account.player, *claimed);
    LogEntry done = entry("rename", account.player);
    done.old_name = account.player.name;
    done.new_name = claimed->shown;
    if (done.new_name != done.old_name) stored::add_log_entry(db, done);
    return std::nullopt;
  };
  return arcade_->ledger.amend(id, on_account(id, work));
}

MaybeFailure Moderation::clear_password(const PlayerId& id) {
  const auto work = [&](Transaction& db, const Account& account) {
    if (account.has_password) {
      stored::set_password_hash(db, id, std::nullopt);
      stored::add_log_entry(db, entry("clear-password", account.player));
    }
    return std::nullopt;
  };
  return arcade_->ledger.amend(id, on_account(id, work));
}

LogEntry Moderation::entry(std::string action, const Player& player) const {
  LogEntry signed_entry = signature_;
  signed_entry.action = std::move(action);
  signed_entry.player = player;
  return signed_entry;
}

}  // namespace tickproof
