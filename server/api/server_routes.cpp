#include "protocol/api_description.hpp"
#include "protocol/game_documents.hpp"
#include "server/api/routes.hpp"
#include "server/arcade.hpp"
#include "server/store/probe.hpp"

/// What the server offers, and how it is.
namespace tickproof::routes {

Reply list_games(Arcade& arcade, const Call& /*call*/) {
  return fixed_json_response(document::games(arcade.catalogue));
}

Reply show_game(Arcade& arcade, const Call& call) {
  const auto listing = arcade.catalogue.find_any(call.subject);
  if (!listing) return listing.error();
  return fixed_json_response(document::game(**listing));
}

Reply show_openapi(Arcade& /*arcade*/, const Call& /*call*/) {
  return fixed_json_response(std::string(content_of(api_description_files(), "openapi.json")));
}

Reply show_schema(Arcade& /*arcade*/, const Call& call) {
  const std::string_view schema = content_of(api_description_files(), "schemas/" + call.subject);
  if (schema.empty()) return Failure{"not_found", "there is no schema " + quote(call.subject)};
  return fixed_json_response(std::string(schema));
}

Reply report_health(Arcade& /*arcade*/, const Call& /*call*/) {
  return json_response(R"({"status":"ok"})");
}

Reply report_readiness(Arcade& arcade, const Call& call) {
  arcade.store.write(stored::probe);
  return report_health(arcade, call);
}

Reply report_metrics(Arcade& arcade, const Call& /*call*/) {
  return HttpResponse{200, "text/plain; version=0.0.4; charset=utf-8", arcade.metrics.text()};
}

Reply require_upgrade(Arcade& /*arcade*/, const Call& /*call*/) {
  HttpResponse response = problem_response(
      {"upgrade_required",
       "this address speaks WebSocket; a proxy in between must pass on the Upgrade header"});
  response.headers.emplace_back("Upgrade", "websocket");
  return response;
}

}  // namespace tickproof::routes
