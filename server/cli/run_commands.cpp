#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <iostream>
#include <nlohmann/json.hpp>

#include "protocol/stdio_session.hpp"
#include "replays/verifier.hpp"
#include "server/cli/commands.hpp"
#include "server/cli/summary.hpp"
#include "server/cli/ticket_file.hpp"
#include "server/files.hpp"
#include "sim/core/bot.hpp"
#include "sim/core/limits.hpp"

namespace tickproof::cli {
namespace {

Result<JsonDocument> read_changes(const std::vector<std::string>& assignments) {
  Json changes = Json::object();
  for (const std::string& assignment : assignments) {
    const std::size_t equals = assignment.find('=');
    if (equals == std::string::npos) {
      return Failure{"bad_usage", "--set takes KEY=JSON, not " + quote(assignment)};
    }
    const std::string key = assignment.substr(0, equals);
    const std::string text = assignment.substr(equals + 1);
    const auto value = parse_json(text);
    if (!value) {
      return Failure{"bad_usage",
                     "the value of " + quote(key) + " must be JSON, and " + quote(text) +
                         " is not; text needs double quotes that the shell leaves alone"};
    }
    changes[key] = **value;
  }
  return std::make_shared<const Json>(std::move(changes));
}

Result<Match> start_by_flags(const Catalogue& catalogue, const RunFlags& flags) {
  const auto choice = catalogue.choose(flags.game, flags.preset);
  if (!choice) return choice.error();
  const auto changes = read_changes(flags.changes);
  if (!changes) return changes.error();
  return choice->start(changes->get(),
                       flags.seed ? Seed::from_text(*flags.seed) : SystemEntropy().seed());
}

Result<Match> start_by_ticket(const Catalogue& catalogue, const std::string& game,
                              const std::string& path) {
  Result<RunSpec> spec = read_ticket_spec(catalogue, path);
  if (!spec) return spec.error();
  if (spec->game->id != game) {
    return Failure{"bad_usage",
                   "the ticket is for " + std::string(spec->game->id) + ", not " + quote(game)};
  }
  return Match::start(std::move(*spec));
}

Result<Match> start(const Catalogue& catalogue, const RunFlags& flags) {
  if (flags.ticket && flags.out) {
    if (std::error_code missing; std::filesystem::equivalent(*flags.ticket, *flags.out, missing)) {
      return Failure{"bad_usage", "--out names the ticket's file, which the replay would replace"};
    }
  }
  Result<Match> match = flags.ticket ? start_by_ticket(catalogue, flags.game, *flags.ticket)
                                     : start_by_flags(catalogue, flags);
  // Better to hear of a bad path now than after the run.
  if (match && flags.out) {
    if (auto failure = check_writable(*flags.out)) return *failure;
  }
  return match;
}

Done save(const Match& match, const RunFlags& flags) {
  if (!flags.out) return Exit::success;
  if (auto failure = write_file(*flags.out, write_replay(record(match)))) return *failure;
  return Exit::success;
}

/// A bot that stops reading, or a person who presses Ctrl-C, should still get the replay.
void keep_replay_on_signals() {
  static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
  for (const int stop : {SIGINT, SIGTERM, SIGHUP}) {
    static_cast<void>(std::signal(stop, [](int /*signal*/) { close(STDIN_FILENO); }));
  }
}

/// Keeps one byte more than a line may have, so that one that is too long can be told.
bool read_line(std::string& line) {
  line.clear();
  for (int c = std::getchar(); c != '\n'; c = std::getchar()) {
    if (c == EOF) return !line.empty();
    if (line.size() <= limits::socket_message_bytes) line += static_cast<char>(c);
  }
  return true;
}

}  // namespace

Done play(const Catalogue& catalogue, const RunFlags& flags) {
  if (flags.out == standard_stream) {
    return Failure{"bad_usage", "play answers on stdout, so --out must name a file"};
  }
  if (flags.ticket == standard_stream) {
    return Failure{"bad_usage", "play listens on stdin, so --ticket must name a file"};
  }
  Result<Match> match = start(catalogue, flags);
  if (!match) return match.error();
  keep_replay_on_signals();

  StdioSession session(std::move(*match));
  const Failure too_long{"too_large", "a line may have at most " +
                                          std::to_string(limits::socket_message_bytes) + " bytes"};
  std::cout << session.first_line() << '\n' << std::flush;
  for (std::string line; std::cout && read_line(line);) {
    const bool fits = line.size() <= limits::socket_message_bytes;
    std::cout << (fits ? session.answer(line) : session.reject(too_long)) << '\n' << std::flush;
  }
  return save(session.match(), flags);
}

Done bot(const Catalogue& catalogue, const RunFlags& flags, bool as_json) {
  Result<Match> match = start(catalogue, flags);
  if (!match) return match.error();
  if (const auto failure = play_with_bots(*match)) {
    complain(failure->detail);
    return Exit::failed;
  }
  Done saved = save(*match, flags);
  if (!saved) return saved;

  std::ostream& report = flags.out == standard_stream ? std::cerr : std::cout;
  const std::string seed = match->spec().seed.hex();
  if (as_json) {
    JsonWriter json;
    write_findings(json.begin_object(), *match);
    report << json.field("seed", seed).end_object().take() << '\n';
  } else {
    report << summary(*match) << ", on seed " << seed << '\n';
  }
  return saved;
}

}  // namespace tickproof::cli
