#include "server/cli/run_flags.hpp"

#include <filesystem>
#include <iostream>
#include <nlohmann/json.hpp>

#include "replays/replay.hpp"
#include "server/base/files.hpp"
#include "sim/core/generator.hpp"

namespace tickproof::cli {

Result<JsonDocument> read_assignments(const std::vector<std::string>& assignments,
                                      std::string_view what) {
  Json values = Json::object();
  for (const std::string& assignment : assignments) {
    const std::size_t equals = assignment.find('=');
    if (equals == std::string::npos) {
      return Failure{"bad_usage", std::string(what) + " takes KEY=JSON, not " + quote(assignment)};
    }
    const std::string key = assignment.substr(0, equals);
    const std::string text = assignment.substr(equals + 1);
    const auto value = parse_json(text);
    if (!value) {
      return Failure{"bad_usage",
                     "the value of " + quote(key) + " must be JSON, and " + quote(text) +
                         " is not; text needs double quotes that the shell leaves alone"};
    }
    values[key] = **value;
  }
  return std::make_shared<const Json>(std::move(values));
}

Result<RunSpec> outline_by_flags(const Catalogue& catalogue, const RunFlags& flags) {
  const auto choice = catalogue.choose(flags.game, flags.preset);
  if (!choice) return choice.error();
  const auto changes = read_assignments(flags.changes, "--set");
  if (!changes) return changes.error();
  return choice->outline(changes->get(),
                         flags.seed ? Seed::from_text(*flags.seed) : SystemEntropy().seed());
}

Result<RunSpec> spec_by_flags(const Catalogue& catalogue, const RunFlags& flags) {
  const Result<RunSpec> outline = outline_by_flags(catalogue, flags);
  return outline ? filled_in(*outline) : outline;
}

bool would_replace(const RunFlags& flags, const std::string& path) {
  std::error_code missing;
  return flags.out && std::filesystem::equivalent(path, *flags.out, missing);
}

std::ostream& report_stream(const RunFlags& flags) {
  return flags.out == standard_stream ? std::cerr : std::cout;
}

Done save(const Match& match, const RunFlags& flags) {
  if (!flags.out) return Exit::success;
  if (auto failure = write_file(*flags.out, write_replay(record(match)))) return *failure;
  return Exit::success;
}

}  // namespace tickproof::cli
