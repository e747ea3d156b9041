#pragma once

#include <iosfwd>

#include "server/cli/commands.hpp"

/// What the flags that several commands share come to.
namespace tickproof::cli {

/// An object from `KEY=JSON` arguments. `what` names them in a complaint.
Result<JsonDocument> read_assignments(const std::vector<std::string>& assignments,
                                      std::string_view what);
/// From the game, `--preset`, `--set` and `--seed`. What is left to a generator is not made yet.
Result<RunSpec> outline_by_flags(const Catalogue& catalogue, const RunFlags& flags);
/// The outline, filled in.
Result<RunSpec> spec_by_flags(const Catalogue& catalogue, const RunFlags& flags);
/// Whether `--out` names the file at that path, which the replay would then replace.
bool would_replace(const RunFlags& flags, const std::string& path);
/// Where to tell of a run: stderr if its replay goes to stdout.
std::ostream& report_stream(const RunFlags& flags);
/// Writes the replay, if `--out` asks for it.
Done save(const Match& match, const RunFlags& flags);

}  // namespace tickproof::cli
