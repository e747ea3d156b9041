#pragma once

#include <optional>
#include <string>
#include <vector>

#include "server/cli/commands.hpp"

namespace CLI {
class App;
}

namespace tickproof::cli {

/// Which games a command has, and with what content.
struct OfferFlags {
  std::optional<std::string> content;
  std::vector<std::string> games;
  /// A server from which to fetch the scripts that replays name.
  std::optional<std::string> script_server;
};

void add_content_flag(CLI::App& command, OfferFlags& offer);
/// Each flag has a variable, and a key in the config file.
void add_serve_flags(CLI::App& command, ServeFlags& flags, OfferFlags& offer);

/// Once the command line is parsed: takes the secrets from their variables, and then from the
/// config file all that is not set yet.
std::optional<Failure> finish_serve_flags(CLI::App& command, ServeFlags& flags);

/// Whether the variable is one of those that have no flag.
bool holds_secret(std::string_view variable);

/// For the commands that work on a server's database: the config file's, unless one was given.
std::optional<Failure> take_database_from_config(CLI::App& command, ServeFlags& flags);

/// Says where a failure comes from, if it names a setting that the config file gave.
Failure blaming_config(const ServeFlags& flags, Failure failure);

}  // namespace tickproof::cli
