#include <fmt/core.h>

#include <iostream>

#include "server/base/files.hpp"
#include "server/cli/remote_call.hpp"
#include "sim/core/fields.hpp"
#include "sim/core/json_writer.hpp"

namespace tickproof::cli {
namespace {

/// The name under which the keyring holds the organiser's token. It is too long for a player's
/// name, so no bot can have it.
constexpr const char* organiser_label = "the organiser of tournaments";

/// With the flags' token, or else with the organiser's that is kept for this server.
Result<JsonDocument> call_as_organiser(const Remote& remote, const RemoteFlags& flags,
                                       const std::string& route, const std::string& body) {
  if (flags.token) return call(remote, route, *flags.token, body);
  const Result<Keyring> keyring = Keyring::open();
  if (!keyring) return keyring.error();
  // A kept token may be of a database that is gone.
  for (const KeptPlayer& kept : keyring->players()) {
    if (kept.name != organiser_label || kept.server != remote.url) continue;
    auto reply = call(remote, route, kept.token, body);
    if (reply || reply.error().code != "unauthorized") return reply;
  }
  return Failure{"no_organiser", "give the organiser's token by --token"};
}

Result<JsonDocument> make(const Remote& remote, const RemoteFlags& flags, const std::string& plan) {
  auto made = call_as_organiser(remote, flags, "/tournaments", plan);
  if (made || made.error().code != "no_organiser") return made;
  Result<Keyring> keyring = Keyring::open();
  const auto token = keyring ? sign_up(remote, "{}", organiser_label, *keyring) : keyring.error();
  if (!token) return token.error();
  return call(remote, "/tournaments", *token, plan);
}

Result<std::string> carry_out(const Remote& remote, const TournamentFlags& flags) {
  const std::string route = route_of(flags.code);
  if (flags.action == "csv" || flags.action == "export") {
    return fetch(remote, route + "/" + flags.action);
  }
  if (flags.action == "show") {
    Result<std::string> shown = fetch(remote, route);
    if (shown) *shown += '\n';
    return shown;
  }
  const auto reply = call_as_organiser(remote, flags.remote, route + "/" + flags.action, "{}");
  if (!reply) return reply.error();
  Fields after(**reply, "", "");
  const auto deadline = after.optional_text("deadline");
  complain(printable("it is " + after.text("state") +
                     (after.text("state") == "closing"
                          ? ": runs and tickets under way have until " + deadline.value_or("")
                          : "")));
  return dump_json(**reply) + "\n";
}

}  // namespace

Done organise(const std::string& path, const RemoteFlags& flags) {
  const Result<JsonDocument> plan = read_json_file(path);
  if (!plan) {
    return Failure{plan.error().code,
                   "cannot read " + JsonWriter().value(path).take() + ": " + plan.error().detail};
  }
  const auto remote = Remote::at(flags.server.value_or(default_server));
  if (!remote) return remote.error();
  const auto made = make(*remote, flags, dump_json(**plan));
  if (!made) return report(made.error());

  std::cout << dump_json(**made) << '\n' << std::flush;
  Fields event(**made, "", "");
  const std::string code = event.text("code");
  complain(printable(fmt::format("players join with the code {} at {}", code, event.text("link"))));
  complain(printable("to organise it, open this link, and keep it to yourself: " +
                     event.text("recovery_link")));
  if (event.find("starts_at") == nullptr) {
    complain(printable(fmt::format(
        "it waits until you start it, there or by `tickproof tournament {} start`", code)));
  }
  return Exit::success;
}

Done tournament(const TournamentFlags& flags) {
  const auto remote = Remote::at(flags.remote.server.value_or(default_server));
  if (!remote) return remote.error();
  if (auto failure = check_writable(flags.out)) return *failure;
  const Result<std::string> reply = carry_out(*remote, flags);
  if (!reply) return reply.error().code == "no_organiser" ? reply.error() : report(reply.error());
  if (auto failure = write_file(flags.out, *reply)) return *failure;
  return Exit::success;
}

}  // namespace tickproof::cli
