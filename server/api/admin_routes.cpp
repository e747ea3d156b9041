#include <fmt/core.h>

#include "protocol/documents.hpp"
#include "server/api/routes.hpp"
#include "server/arcade.hpp"
#include "server/limits.hpp"
#include "server/players/moderation.hpp"
#include "server/store/moderation_log.hpp"
#include "server/store/players.hpp"
#include "server/whole_number.hpp"

namespace tickproof::routes {
namespace {

using Show = Reply (*)(Arcade&, const Call&);

Reply show_account(Arcade& arcade, const Call& call) {
  const auto account = arcade.players.find(call.subject);
  if (!account) return account.error();
  return json_response(document::account(*account));
}

/// Reads who acts and why, calls `act(moderation, name)`, and shows the subject as it then is.
template <class Act>
Reply moderate(Arcade& arcade, const Call& call, Show show, Act act) {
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

  Moderation moderation(
      arcade,
      {.at = call.received_at, .by = by->shown, .address = call.request.address, .reason = reason});
  if (auto failure = act(moderation, name)) return *failure;
  return show(arcade, call);
}

Reply set_run_voided(Arcade& arcade, const Call& call, bool voided) {
  return moderate(arcade, call, show_run, [&](Moderation& moderation, const auto& /*name*/) {
    return moderation.set_voided(call.subject, voided);
  });
}

Reply set_banned(Arcade& arcade, const Call& call, bool banned) {
  return moderate(arcade, call, show_account, [&](Moderation& moderation, const auto& /*name*/) {
    return moderation.set_banned(call.subject, banned);
  });
}

}  // namespace

Reply void_run(Arcade& arcade, const Call& call) { return set_run_voided(arcade, call, true); }
Reply restore_run(Arcade& arcade, const Call& call) { return set_run_voided(arcade, call, false); }
Reply ban_player(Arcade& arcade, const Call& call) { return set_banned(arcade, call, true); }
Reply unban_player(Arcade& arcade, const Call& call) { return set_banned(arcade, call, false); }

Reply rename_player(Arcade& arcade, const Call& call) {
  return moderate(arcade, call, show_account, [&](Moderation& moderation, const auto& name) {
    return moderation.rename(call.subject, name);
  });
}

Reply clear_password(Arcade& arcade, const Call& call) {
  return moderate(arcade, call, show_account, [&](Moderation& moderation, const auto& /*name*/) {
    return moderation.clear_password(call.subject);
  });
}

Reply find_players(Arcade& arcade, const Call& call) {
  const auto limit = call.limit();
  if (!limit) return limit.error();
  return json_response(document::accounts(
      arcade.store.read(stored::accounts_containing, call.parameter("name").value_or(""), *limit)));
}

Reply show_log(Arcade& arcade, const Call& call) {
  const auto limit = call.limit();
  if (!limit) return limit.error();
  const std::string cursor = call.parameter("cursor").value_or(std::to_string(any_count.max));
  const auto before = whole_number(cursor);
  if (!before) return bad_cursor(cursor);

  std::vector<LogEntry> entries = arcade.store.read(stored::log_before, *before, *limit + 1);
  document::Next next;
  if (entries.size() > *limit) {
    entries.pop_back();
    next = std::to_string(entries.back().id);
  }
  return json_response(document::moderation_log(entries, next));
}

}  // namespace tickproof::routes
