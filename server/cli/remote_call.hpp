#pragma once

#include "server/cli/commands.hpp"
#include "server/cli/http_client.hpp"
#include "server/cli/keyring.hpp"

/// What the commands that talk to a server share. A call fails with the server's code if it
/// refused, and otherwise with `unreachable` or `bad_usage`.
namespace tickproof::cli {

inline constexpr const char* default_server = "http://127.0.0.1:8080";

/// The server's text is not ours, and must not drive the terminal.
std::string printable(std::string text);
/// The API route of a tournament, whose code may have been typed with spaces or dashes.
std::string route_of(std::string tournament);

Result<JsonDocument> call(const Remote& remote, const std::string& route, const std::string& token,
                          const std::string& body);
/// Gives the reply's body as it is, with no parsing.
Result<std::string> fetch(const Remote& remote, const std::string& route);
/// Gives the new account's token, and keeps it under that name.
Result<std::string> sign_up(const Remote& remote, const std::string& request,
                            const std::string& name, Keyring& keyring);

/// A refusal is a verdict on what was sent. Anything else leaves that open.
Done report(const Failure& failure);

}  // namespace tickproof::cli
