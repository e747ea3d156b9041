#include "server/api/http.hpp"

#include <algorithm>
#include <array>

#include "protocol/documents.hpp"
#include "sim/core/limits.hpp"

namespace tickproof {
namespace {

struct Status {
  std::string_view code;
  int number;
  std::string_view title;
};

constexpr auto statuses = std::to_array<Status>({
    {"bad_request", 400, "Bad Request"},
    {"damaged", 400, "Bad Request"},
    {"unknown_format", 400, "Bad Request"},
    {"unauthorized", 401, "Unauthorized"},
    {"sealed", 403, "Forbidden"},
    {"banned", 403, "Forbidden"},
    {"wrong_password", 403, "Forbidden"},
    {"not_your_ticket", 403, "Forbidden"},
    {"moderation_off", 403, "Forbidden"},
    {"not_organiser", 403, "Forbidden"},
    {"not_entered", 403, "Forbidden"},
    {"disqualified", 403, "Forbidden"},
    {"no_bots", 403, "Forbidden"},
    {"not_on_roster", 403, "Forbidden"},
    {"forbidden_origin", 403, "Forbidden"},
    {"wrong_code", 403, "Forbidden"},
    {"not_found", 404, "Not Found"},
    {"unknown_game", 404, "Not Found"},
    {"unknown_preset", 404, "Not Found"},
    {"unknown_run", 404, "Not Found"},
    {"unknown_board", 404, "Not Found"},
    {"unknown_player", 404, "Not Found"},
    {"unknown_ticket", 404, "Not Found"},
    {"unknown_tournament", 404, "Not Found"},
    {"unknown_entrant", 404, "Not Found"},
    {"no_lab", 404, "Not Found"},
    {"method_not_allowed", 405, "Method Not Allowed"},
    {"name_taken", 409, "Conflict"},
    {"ticket_used", 409, "Conflict"},
    {"entry_closed", 409, "Conflict"},
    {"tournament_full", 409, "Conflict"},
    {"not_running", 409, "Conflict"},
    {"no_attempts", 409, "Conflict"},
    {"wrong_state", 409, "Conflict"},
    {"too_few", 409, "Conflict"},
    {"not_paired", 409, "Conflict"},
    {"round_over", 409, "Conflict"},
    {"ticket_expired", 410, "Gone"},
    {"too_large", 413, "Content Too Large"},
    {"upgrade_required", 426, "Upgrade Required"},
    {"rate_limited", 429, "Too Many Requests"},
    {"internal", 500, "Internal Server Error"},
    {"busy", 503, "Service Unavailable"},
    {"store_unavailable", 503, "Service Unavailable"},
});

/// Any other failure is of a request that was understood, and is wrong.
constexpr Status unprocessable{"", 422, "Unprocessable Content"};

}  // namespace

HttpResponse json_response(std::string body, int status) {
  return {status, "application/json", std::move(body), {{"Cache-Control", "no-store"}}};
}

HttpResponse fixed_json_response(std::string body) {
  HttpResponse response = json_response(std::move(body));
  response.is_fixed = true;
  return response;
}

HttpResponse problem_response(const Failure& failure) { return flaw_response({failure}); }

HttpResponse flaw_response(const Flaw& flaw, std::string_view field) {
  const Failure& failure = flaw.failure;
  const auto* listed = std::ranges::find(statuses, failure.code, &Status::code);
  const Status& status = listed != statuses.end() ? *listed : unprocessable;
  HttpResponse response =
      json_response(document::problem(status.number, status.title, flaw, field), status.number);
  response.content_type = "application/problem+json";
  if (failure.code == "unauthorized") response.headers.emplace_back("WWW-Authenticate", "Bearer");
  if (status.number == 503) response.headers.emplace_back("Retry-After", "2");
  return response;
}

HttpResponse rate_limited_response(Millis wait) {
  const std::string seconds = std::to_string((wait + limits::second_ms - 1) / limits::second_ms);
  HttpResponse response = problem_response(
      {"rate_limited", "there have been too many such requests; wait " + seconds + " s"});
  response.headers.emplace_back("Retry-After", seconds);
  return response;
}

HttpResponse no_content() { return {204, "", "", {}}; }

HttpResponse as_download(HttpResponse response, const std::string& file_name) {
  response.headers.emplace_back("Content-Disposition",
                                "attachment; filename=\"" + file_name + "\"");
  return response;
}

}  // namespace tickproof
