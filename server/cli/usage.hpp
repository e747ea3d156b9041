#pragma once

#include <string>
#include <vector>

#include "sim/core/result.hpp"

namespace CLI {
class App;
class ParseError;
}  // namespace CLI

/// Mistakes on the command line and in the environment. No password is ever shown.
namespace tickproof::cli {

Failure bad_usage(CLI::App& program, const CLI::ParseError& error,
                  const std::vector<std::string>& arguments);

/// The names of the `TICKPROOF_` variables that are set, and that no command reads.
std::vector<std::string> unknown_variables(CLI::App& program);

}  // namespace tickproof::cli
