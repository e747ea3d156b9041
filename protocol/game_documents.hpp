#pragma once

#include <string>

#include "protocol/records.hpp"
#include "sim/catalogue.hpp"
#include "sim/core/duel.hpp"
#include "sim/core/lab.hpp"

/// How a game describes itself to programs, over HTTP and on the command line alike.
namespace tickproof::document {

/// Writes into an open object.
void write_measure(JsonWriter& json, const Measure& measure);

std::string game(const Listing& listing);
std::string games(const Catalogue& catalogue);

/// How one player stands on one level.
struct LevelProgress {
  std::string preset;
  bool solved = false;
  bool open = false;
  /// The best of any solution, ranked or not, of the level as it now is.
  std::optional<std::int64_t> score;
  std::optional<Standing> best;
};

std::string levels(std::string_view game, const std::vector<LevelProgress>& levels);
/// Its result, and its replay.
std::string duel(const Duel& duel);
/// What a lab found.
std::string findings(const RunSpec& spec, const Findings& findings);

}  // namespace tickproof::document
