#pragma once

#include <functional>
#include <string>
#include <vector>

#include "sim/core/descriptor.hpp"

namespace tickproof {

/// Reads a steady clock in nanoseconds. It is handed in, since `sim/` has no clock of its own.
using Stopwatch = std::function<std::int64_t()>;

struct LabOption {
  std::string_view name;
  std::int64_t fallback = 0;
  Range range;
  std::string_view about;
};

struct Experiment {
  /// The value of one of the lab's options, which is within its range.
  [[nodiscard]] int option(std::string_view name) const;

  /// The game and config to study, and the seed.
  RunSpec spec;
  /// The options as they were given, with whatever else the lab reads.
  const Json& request;
  Stopwatch stopwatch;
};

struct Table {
  std::string title;
  std::vector<std::string> headings;
  std::vector<std::vector<std::string>> rows;
};

struct Findings {
  /// For people.
  std::vector<Table> tables;
  /// For programs: the text of a JSON object.
  std::string data;
  /// False if the lab checks a target, and it was missed.
  bool holds = true;
};

/// An experiment on a game's real rules, for the command line and for a page.
struct Lab {
  std::string_view title;
  std::string_view about;
  std::vector<LabOption> options;
  /// Keys of the request that are no numbers, which `run` reads for itself.
  std::vector<std::string_view> other_keys;
  /// It takes too long to offer over HTTP.
  bool slow = false;
  Result<Findings> (*run)(const Experiment& experiment) = nullptr;
};

/// Fails with `no_lab`, or with `bad_request` for an option that is out of its range.
Result<Findings> run_lab(const Experiment& experiment);

/// `value`, which is not negative, with its last so many digits after a point.
std::string decimal(std::int64_t value, std::size_t places);

}  // namespace tickproof
