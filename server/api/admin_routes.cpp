#include <fmt/core.h>

#include "protocol/documents.hpp"
#include "server/api/placed_run.hpp"
#include "server/api/routes.hpp"
#include "server/base/limits.hpp"
#include "server/base/log.hpp"
#include "server/base/whole_number.hpp"
#include "server/boards/boards.hpp"
#include "server/moderation/moderation.hpp"
#include "server/store/moderation_log.hpp"
#include "server/store/players.hpp"
#include "server/store/runs.hpp"
#include "server/store/store.hpp"

namespace tickproof::routes {
namespace {

/// What a moderator's request says besides its address.
struct ModeratorsNote {
  LogEntry signature;
  std::optional<std::string> name;
};

Result<ModeratorsNote> note_in(const Call& call) {
  Body body = call.body();
  const auto name = body.optional_text("name");
  const std::string reason = body.optional_text("reason").value_or("");
  if (reason.size() > limits::reason_bytes) {
    body.fail(fmt::format("reason may have at most {} bytes", limits::reason_bytes));
  }
  const std::string by_text = body.optional_text("by").value_or("");
  const Result<Name> by = Name::from_text(by_text.empty() ? "admin" : by_text);
  if (!by) body.fail("by must be the moderator's name, and " + by.error().detail);
  if (body.failed()) return body.failure();
  return ModeratorsNote{
      {.at = call.received_at, .by = by->shown, .address = call.request.address, .reason = reason},
      name};
}

/// The name of the action is the last segment of its address.
void log_action(const Call& call, const ModeratorsNote& note, std::string_view subject) {
  const std::string_view path =
      std::string_view(call.request.target).substr(0, call.request.target.find('?'));
  const std::string_view action = path.substr(path.rfind('/') + 1);
  const LogEntry& signature = note.signature;
  LogEvent("moderation")
      .with("action", action)
      .with(subject, call.subject)
      .with("moderator", signature.by)
      .with("address", signature.address)
      .info(fmt::format("moderator {} did {} to {} {}", quote(signature.by), quote(action), subject,
                        call.subject));
}

struct AdminHandlers {
  Reply set_run_voided(const Call& call, bool voided) const {
    const Result<ModeratorsNote> note = note_in(call);
    if (!note) return note.error();
    if (auto failure = moderation.set_voided(note->signature, call.subject, voided))
      return *failure;
    log_action(call, *note, "run");
    const auto run = store.read(stored::run, call.subject);
    if (!run) return unknown_run(call.subject);
    return json_response(document::run(placed(boards, *run)));
  }

  /// Calls `act(note)`, and shows the account as it then is.
  template <class Act>
  Reply moderate_account(const Call& call, Act act) const {
    const Result<ModeratorsNote> note = note_in(call);
    if (!note) return note.error();
    if (auto failure = act(*note)) return *failure;
    log_action(call, *note, "player");
    const auto account = store.read(stored::account, call.subject);
    if (!account) return unknown_player(call.subject);
    return json_response(document::account(*account));
  }

  Reply set_banned(const Call& call, bool banned) const {
    return moderate_account(call, [&](const ModeratorsNote& note) {
      return moderation.set_banned(note.signature, call.subject, banned);
    });
  }

  Reply void_run(const Call& call) const { return set_run_voided(call, true); }

  Reply restore_run(const Call& call) const { return set_run_voided(call, false); }

  Reply ban_player(const Call& call) const { return set_banned(call, true); }

  Reply unban_player(const Call& call) const { return set_banned(call, false); }

  Reply rename_player(const Call& call) const {
    return moderate_account(call, [&](const ModeratorsNote& note) {
      return moderation.rename(note.signature, call.subject, note.name);
    });
  }

  Reply clear_password(const Call& call) const {
    return moderate_account(call, [&](const ModeratorsNote& note) {
      return moderation.clear_password(note.signature, call.subject);
    });
  }

  Reply find_players(const Call& call) const {
    const auto limit = call.limit();
    if (!limit) return limit.error();
    return json_response(document::accounts(
        store.read(stored::accounts_containing, call.parameter("name").value_or(""), *limit)));
  }

  Reply show_log(const Call& call) const {
    const auto limit = call.limit();
    if (!limit) return limit.error();
    const std::string cursor = call.parameter("cursor").value_or(std::to_string(any_count.max));
    const auto before = whole_number(cursor);
    if (!before) return bad_cursor(cursor);

    std::vector<LogEntry> entries = store.read(stored::log_before, *before, *limit + 1);
    document::Next next;
    if (entries.size() > *limit) {
      entries.pop_back();
      next = std::to_string(entries.back().id);
    }
    return json_response(document::moderation_log(entries, next));
  }

  Store& store;
  const Boards& boards;
  Moderation& moderation;
};

}  // namespace

Routes admin_routes(Store& store, const Boards& boards, Moderation& moderation) {
  const auto to = methods_of(AdminHandlers{store, boards, moderation});
  return {
      {"POST", "/api/v1/admin/runs/*/void", to(&AdminHandlers::void_run), Work::query,
       Access::admin},
      {"POST", "/api/v1/admin/runs/*/restore", to(&AdminHandlers::restore_run), Work::query,
       Access::admin},
      {"GET", "/api/v1/admin/players", to(&AdminHandlers::find_players), Work::query,
       Access::admin},
      {"POST", "/api/v1/admin/players/*/ban", to(&AdminHandlers::ban_player), Work::query,
       Access::admin},
      {"POST", "/api/v1/admin/players/*/unban", to(&AdminHandlers::unban_player), Work::query,
       Access::admin},
      {"POST", "/api/v1/admin/players/*/rename", to(&AdminHandlers::rename_player), Work::query,
       Access::admin},
      {"POST", "/api/v1/admin/players/*/clear-password", to(&AdminHandlers::clear_password),
       Work::query, Access::admin},
      {"GET", "/api/v1/admin/log", to(&AdminHandlers::show_log), Work::query, Access::admin},
  };
}

}  // namespace tickproof::routes
