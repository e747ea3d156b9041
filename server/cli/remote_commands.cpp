#include <fmt/core.h>

#include <algorithm>
#include <csignal>
#include <iostream>

#include "replays/flaw.hpp"
#include "server/cli/commands.hpp"
#include "server/cli/keyring.hpp"
#include "server/cli/ticket_file.hpp"
#include "server/files.hpp"
#include "server/net/http_client.hpp"
#include "server/players/name.hpp"
#include "sim/core/fields.hpp"

namespace tickproof::cli {
namespace {

constexpr const char* default_server = "http://127.0.0.1:8080";

/// The server's text is not ours, and must not drive the terminal.
std::string printable(std::string text) {
  std::ranges::replace_if(text, [](unsigned char c) { return c < ' '; }, ' ');
  return text;
}

/// Fails with the server's code if it refused, and otherwise with `unreachable` or `bad_usage`.
Result<JsonDocument> call(const Remote& remote, const std::string& route, const std::string& token,
                          std::string body) {
  if (std::ranges::any_of(token, [](unsigned char c) { return c <= ' ' || c > '~'; })) {
    return Failure{"bad_usage", "the token has a space or another character that no token has"};
  }
  static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
  const auto response = remote.post(route, token, std::move(body));
  if (!response) return response.error();

  auto document = parse_json(response->body);
  if (document && response->status / 100 == 2) return document;
  if (document) {
    Fields problem(**document, "", "");
    const Failure failure{printable(problem.text("code")), printable(problem.text("detail"))};
    if (!problem.failed()) return failure;
  }
  const auto& headers = response->headers;
  return Failure{
      "unreachable",
      fmt::format("{} answered with status {}, and not as Tickproof does{}", remote.url,
                  response->status,
                  headers.empty() ? "" : "; it points to " + printable(headers.front().second))};
}

/// A refusal is a verdict on what was sent. Anything else leaves that open.
Done report(const Failure& failure) {
  constexpr auto no_verdict =
      std::to_array<std::string_view>({"unreachable", "bad_usage", "unwritable", "busy",
                                       "rate_limited", "store_unavailable", "internal"});
  if (std::ranges::count(no_verdict, failure.code) > 0) return failure;
  complain(fmt::format("refused ({}): {}", failure.code, failure.detail));
  return Flaw{failure}.unreadable() ? Exit::unusable : Exit::failed;
}

Result<std::string> sign_up(const Remote& remote, const std::string& name, Keyring& keyring) {
  if (auto failure = keyring.prepare()) return *failure;
  JsonWriter json;
  json.begin_object().field("name", name).field("bot", true).end_object();
  const auto reply = call(remote, "/players", "", json.take());
  if (!reply) return reply.error();

  Fields account(**reply, "the server's reply", "unreachable");
  const KeptPlayer player{remote.url, account.text("id"), name, account.text("token")};
  if (account.failed()) return account.failure();
  if (auto failure = keyring.keep(player)) return *failure;
  complain(fmt::format("signed up {} as a bot; its token is in {}", quote(name), keyring.path()));
  return player.token;
}

/// Joins the flags' tournament first, if they name one and the player is not in it.
Result<JsonDocument> take_ticket(const Remote& remote, const std::string& token,
                                 const TicketFlags& flags) {
  JsonWriter json;
  json.begin_object().field("game", flags.game).field("preset", flags.preset);
  json.field("tournament", flags.tournament).field("pace_required", flags.pace_required);
  const std::string request = json.end_object().take();
  auto ticket = call(remote, "/tickets", token, request);
  if (ticket || ticket.error().code != "not_entered") return ticket;

  // The server has found it, so it is an id or a code, and may have been typed with spaces.
  std::string tournament = flags.tournament.value_or("");
  std::erase_if(tournament, [](unsigned char c) { return std::isalnum(c) == 0; });
  if (auto joined = call(remote, "/tournaments/" + tournament + "/join", token, "{}"); !joined)
    return joined;
  return call(remote, "/tickets", token, request);
}

Result<JsonDocument> ticket_by_name(const Remote& remote, const std::string& name,
                                    const TicketFlags& flags) {
  Result<Keyring> keyring = Keyring::open();
  if (!keyring) return keyring.error();
  std::string elsewhere;
  // A kept token may be of a database that is gone.
  for (const KeptPlayer& kept : keyring->players()) {
    if (name_key(kept.name) != name_key(name)) continue;
    if (kept.server != remote.url) {
      elsewhere = "; if that is your bot at " + kept.server + ", give that address as --server";
      continue;
    }
    auto ticket = take_ticket(remote, kept.token, flags);
    if (ticket || ticket.error().code != "unauthorized") return ticket;
  }
  const auto token = sign_up(remote, name, *keyring);
  if (!token) {
    const auto& [code, detail] = token.error();
    return Failure{code, code == "name_taken" ? detail + elsewhere : detail};
  }
  return take_ticket(remote, *token, flags);
}

struct Sender {
  Remote remote;
  std::string token;
};

/// The flags if they give a token, and otherwise the kept player whose ticket it is.
Result<Sender> sender_of(const TicketStub& ticket, const RemoteFlags& flags) {
  KeptPlayer player{default_server, "", "", flags.token.value_or("")};
  const Result<Keyring> keyring = Keyring::open();
  if (!keyring && !flags.token) return keyring.error();
  const std::vector<KeptPlayer> kept = keyring ? keyring->players() : std::vector<KeptPlayer>{};
  const auto owner = std::ranges::find(kept, ticket.player, &KeptPlayer::id);
  if (owner != kept.end()) player = *owner;
  if (player.token.empty()) {
    return Failure{"bad_usage", "give the token of the ticket's player, by --token"};
  }

  const auto remote = Remote::at(flags.server.value_or(player.server));
  if (!remote) return remote.error();
  if (owner != kept.end() && remote->url != player.server) {
    if (flags.token) return Sender{*remote, *flags.token};
    return Failure{"bad_usage", "the ticket is from " + player.server + ", not " + remote->url};
  }
  return Sender{*remote, player.token};
}

std::string describe_receipt(const Json& document, const Remote& remote) {
  Fields receipt(document, "", "");
  const auto rank = receipt.optional_integer("rank", any_count);
  std::string place = receipt.flag("voided") ? "voided by a moderator" : "not ranked";
  if (rank && !receipt.flag("voided")) {
    place =
        fmt::format("your best ranks {} of {}", *rank, receipt.integer("board_size", any_count));
  }
  const auto tournament = receipt.optional_text("tournament");
  const std::string where =
      tournament ? fmt::format("the standings are at {}/t/{}", remote.url, *tournament)
                 : fmt::format("watch it at {}/runs/{}", remote.url, receipt.text("run"));
  return fmt::format("accepted: score {}, {}, {}; {}", receipt.integer("score", any_integer), place,
                     receipt.flag("paced") ? "paced" : "not paced", printable(where));
}

/// An organiser who gives no token gets an account, which the recovery link makes needless.
Result<std::string> organisers_token(const Remote& remote, const RemoteFlags& flags) {
  if (flags.token) return *flags.token;
  const auto account = call(remote, "/players", "", "{}");
  if (!account) return account.error();
  return Fields(**account, "", "").text("token");
}

}  // namespace

Done ticket(const TicketFlags& flags) {
  if (!flags.remote.token && !flags.name) {
    return Failure{"bad_usage",
                   "give a player's token by --token, or sign up a bot by --name \"My Bot\""};
  }
  const auto remote = Remote::at(flags.remote.server.value_or(default_server));
  if (!remote) return remote.error();
  if (auto failure = check_writable(flags.out)) return *failure;

  const auto issued = flags.name ? ticket_by_name(*remote, *flags.name, flags)
                                 : take_ticket(*remote, flags.remote.token.value_or(""), flags);
  if (!issued) return report(issued.error());
  if (auto failure = write_file(flags.out, dump_json(**issued) + "\n")) return *failure;
  return Exit::success;
}

Done submit(const SubmitFlags& flags) {
  const auto ticket = read_ticket_stub(flags.ticket);
  if (!ticket) return ticket.error();
  Result<std::string> replay = read_file(flags.replay, limits::replay_bytes);
  if (!replay) {
    return Failure{replay.error().code, "cannot send " + JsonWriter().value(flags.replay).take() +
                                            ": " + replay.error().detail};
  }
  const auto sender = sender_of(*ticket, flags.remote);
  if (!sender) return sender.error();

  const auto receipt =
      call(sender->remote, "/scores?ticket=" + ticket->id, sender->token, std::move(*replay));
  if (!receipt) return report(receipt.error());
  std::cout << dump_json(**receipt) << '\n' << std::flush;
  complain(describe_receipt(**receipt, sender->remote));
  return Exit::success;
}

Done organise(const std::string& path, const RemoteFlags& flags) {
  const Result<JsonDocument> plan = read_json_file(path);
  if (!plan) {
    return Failure{plan.error().code,
                   "cannot read " + JsonWriter().value(path).take() + ": " + plan.error().detail};
  }
  const auto remote = Remote::at(flags.server.value_or(default_server));
  if (!remote) return remote.error();
  const Result<std::string> token = organisers_token(*remote, flags);
  const auto made =
      token ? call(*remote, "/tournaments", *token, dump_json(**plan)) : token.error();
  if (!made) return report(made.error());

  std::cout << dump_json(**made) << '\n' << std::flush;
  Fields tournament(**made, "", "");
  complain(printable(fmt::format("players join with the code {} at {}", tournament.text("code"),
                                 tournament.text("link"))));
  complain(printable("to organise it, open this link, and keep it to yourself: " +
                     tournament.text("recovery_link")));
  return Exit::success;
}

}  // namespace tickproof::cli
