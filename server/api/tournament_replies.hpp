#pragma once

#include "protocol/tournament_documents.hpp"
#include "server/api/call.hpp"
#include "server/arcade.hpp"
#include "server/tournaments/form.hpp"

/// What the routes of tournaments share. By the time they run, the call's subject is an id.
namespace tickproof::routes {

document::Reader reader_of(Arcade& arcade, const Call& call, const Sheet& sheet);
Reply tournament_reply(Arcade& arcade, const Call& call, const TournamentId& id,
                       const std::optional<std::string>& recovery_key = std::nullopt);
HttpResponse objection_response(const std::string& code, const Objection& objection);
Failure unknown_entrant(const std::string& id);
/// Does nothing for a request whose `Idempotency-Key` has been carried out at this address.
std::optional<Failure> change_once(Arcade& arcade, const Call& call,
                                   const Tournaments::Change& change);

/// Gives `reply(sheet)`.
template <class Make>
Reply from_sheet(Arcade& arcade, const Call& call, Make reply) {
  const Result<OpenSheet> sheet = arcade.tournaments.sheet(call.subject);
  if (!sheet) return sheet.error();
  return reply(**sheet);
}

/// `read(form)` takes the body apart and gives a change. `show(arcade, call)` replies after it.
template <class Read, class Show>
Reply change_by_form(Arcade& arcade, const Call& call, std::initializer_list<std::string_view> keys,
                     Show show, Read read, const std::string& refusal_code = "bad_request") {
  const auto body = call.json_body();
  if (!body) return body.error();
  Form form(**body, keys);
  const Tournaments::Change change = read(form);
  if (const auto& objection = form.objection()) {
    return objection_response(refusal_code, *objection);
  }
  if (auto failure = change_once(arcade, call, change)) return *failure;
  return show(arcade, call);
}

}  // namespace tickproof::routes
