#include "server/cli/usage.hpp"

#include <unistd.h>

#include <CLI/CLI.hpp>
#include <set>

#include "server/cli/serve_flags.hpp"
#include "server/store/postgres_url.hpp"
#include "sim/core/json_writer.hpp"
#include "sim/core/names.hpp"

namespace tickproof::cli {
namespace {

std::vector<CLI::App*> commands_of(CLI::App& program) {
  return program.get_subcommands([](const CLI::App* /*command*/) { return true; });
}

std::string hiding_password(const std::string& argument) {
  return is_database_url(argument) ? "a URL" : quote(argument);
}

/// CLI11 lists stray arguments backwards, and blames a flag for the value of its variable.
std::string mistake_in(const CLI::App& command, const CLI::ParseError& error,
                       const std::vector<std::string>& arguments) {
  if (const auto stray = command.remaining(); !stray.empty()) {
    return hiding_password(stray.front()) + " is not expected here";
  }
  std::string mistake = error.what();
  for (const std::string& argument : arguments) {
    const std::string value =
        argument.substr(argument.starts_with("--") ? argument.find('=') + 1 : 0);
    if (is_database_url(value) && mistake.find(value) != std::string::npos) {
      return "a URL is not expected here";
    }
  }
  for (const CLI::Option* option : command.get_options()) {
    const std::string flag = option->get_name();
    const auto is_flag = [&](const std::string& argument) { return argument.starts_with(flag); };
    const std::size_t place = mistake.find(flag);
    if (option->get_envname().empty() || place == std::string::npos) continue;
    if (std::ranges::none_of(arguments, is_flag)) {
      mistake.replace(place, flag.size(), option->get_envname());
    }
  }
  return mistake;
}

}  // namespace

Failure bad_usage(CLI::App& program, const CLI::ParseError& error,
                  const std::vector<std::string>& arguments) {
  if (!program.get_subcommands().empty()) {
    const CLI::App& command = *program.get_subcommands().front();
    return {"bad_usage", mistake_in(command, error, arguments) + " (see `tickproof " +
                             command.get_name() + " --help`)"};
  }
  const std::vector<std::string> unknown = program.remaining();
  return {"bad_usage",
          (unknown.empty() ? error.what() : "there is no command " + hiding_password(unknown[0])) +
              "; choose from " + list_names(commands_of(program), &CLI::App::get_name)};
}

std::vector<std::string> unknown_variables(CLI::App& program) {
  std::set<std::string> known;
  for (CLI::App* command : commands_of(program)) {
    for (const CLI::Option* option : command->get_options()) known.insert(option->get_envname());
  }
  std::vector<std::string> unknown;
  for (char* const* entry = environ; *entry != nullptr; ++entry) {
    const std::string_view assignment = *entry;
    const std::string name(assignment.substr(0, assignment.find('=')));
    if (name.starts_with("TICKPROOF_") && !known.contains(name) && !holds_secret(name)) {
      unknown.push_back(name);
    }
  }
  return unknown;
}

}  // namespace tickproof::cli
