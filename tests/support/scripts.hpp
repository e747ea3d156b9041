#pragma once

#include "server/scripts/library.hpp"

namespace tickproof::test {

/// It has the scripted games of docs/examples/, and every script that `load_script` has loaded.
const std::shared_ptr<ScriptLibrary>& script_library();

/// Loads the game in that folder of docs/examples/.
const Script& example_script(const std::string& name);

/// A small game, with each of `members` in place of its own. `before` stands above it, on line 1,
/// and the members start on line 9.
std::string rules_with(const std::string& members, const std::string& before = "");

/// Throws if it does not load.
const Script& load_script(const std::string& rules);
Match start_script(const Script& script, std::string_view seed = "a");

}  // namespace tickproof::test
