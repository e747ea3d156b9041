#include "server/api/http.hpp"

#include <algorithm>
#include <array>

#include "protocol/documents.hpp"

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
    {"not_found", 404, "Not Found"},
    {"unknown_game", 404, "Not Found"},
    {"unknown_preset", 404, "Not Found"},
    {"unknown_run", 404, "Not Found"},
    {"unknown_board", 404, "Not Found"},
    {"method_not_allowed", 405, "Method Not Allowed"},
    {"name_taken", 409, "Conflict"},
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

HttpResponse problem_response(const Failure& failure) {
  const auto* listed = std::ranges::find(statuses, failure.code, &Status::code);
  const Status& status = listed != statuses.end() ? *listed : unprocessable;
  HttpResponse response =
      json_response(document::problem(status.number, status.title, failure), status.number);
  response.content_type = "application/problem+json";
  if (failure.code == "unauthorized") response.headers.emplace_back("WWW-Authenticate", "Bearer");
  return response;
}

}  // namespace tickproof
