#include "server/cli/remote_call.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "replays/flaw.hpp"
#include "sim/core/fields.hpp"

namespace tickproof::cli {
namespace {

bool succeeded(const HttpResponse& response) { return response.status / 100 == 2; }

Failure failure_in(const Remote& remote, const HttpResponse& response) {
  if (const auto document = parse_json(response.body)) {
    Fields problem(**document, "", "");
    Failure failure{printable(problem.text("code")), printable(problem.text("detail"))};
    if (!problem.failed()) return failure;
  }
  const auto& headers = response.headers;
  return {
      "unreachable",
      fmt::format("{} answered with status {}, and not as Tickproof does{}", remote.url,
                  response.status,
                  headers.empty() ? "" : "; it points to " + printable(headers.front().second))};
}

}  // namespace

std::string printable(std::string text) {
  std::ranges::replace_if(text, [](unsigned char c) { return c < ' '; }, ' ');
  return text;
}

std::string route_of(std::string tournament) {
  std::erase_if(tournament, [](unsigned char c) { return std::isalnum(c) == 0; });
  return "/tournaments/" + tournament;
}

Result<JsonDocument> call(const Remote& remote, const std::string& route, const std::string& token,
                          const std::string& body) {
  if (std::ranges::any_of(token, [](unsigned char c) { return c <= ' ' || c > '~'; })) {
    return Failure{"bad_usage", "the token has a space or another character that no token has"};
  }
  const auto response = remote.post(route, token, body);
  if (!response) return response.error();
  auto document = parse_json(response->body);
  if (document && succeeded(*response)) return document;
  return failure_in(remote, *response);
}

Result<std::string> fetch(const Remote& remote, const std::string& route) {
  Result<HttpResponse> response = remote.get(route);
  if (!response) return response.error();
  if (!succeeded(*response)) return failure_in(remote, *response);
  return std::move(response->body);
}

Result<std::string> sign_up(const Remote& remote, const std::string& request,
                            const std::string& name, Keyring& keyring) {
  if (auto failure = keyring.prepare()) return *failure;
  const auto reply = call(remote, "/players", "", request);
  if (!reply) return reply.error();

  Fields account(**reply, "the server's reply", "unreachable");
  const KeptPlayer player{remote.url, account.text("id"), name, account.text("token")};
  if (account.failed()) return account.failure();
  if (auto failure = keyring.keep(player)) return *failure;
  return player.token;
}

Done report(const Failure& failure) {
  constexpr auto no_verdict =
      std::to_array<std::string_view>({"unreachable", "bad_usage", "unwritable", "busy",
                                       "rate_limited", "store_unavailable", "internal"});
  if (std::ranges::count(no_verdict, failure.code) > 0) return failure;
  complain(fmt::format("refused ({}): {}", failure.code, failure.detail));
  return Flaw{failure}.unreadable() ? Exit::unusable : Exit::failed;
}

}  // namespace tickproof::cli
