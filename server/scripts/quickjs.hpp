#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "sim/script/instance.hpp"

/// All that Tickproof asks of QuickJS. The modules that it names are its own JavaScript, from js/
/// and web-client/script/, which the program holds.
namespace tickproof::quickjs {

using Bytecode = std::vector<std::uint8_t>;
/// Takes each line that a script logs. It may be empty.
using Print = std::function<void(std::string_view)>;

/// Has js/compile.js read a script's file, and gives its JSON.
Result<std::string> compile(const std::string& file, const std::string& source);

/// `code` is the `native` that `compile` gave.
Result<Bytecode> bytecode_of(const std::string& code);

/// Has js/describe.js describe the rules, and gives its JSON.
Result<std::string> describe(const Bytecode& rules);

/// A runtime of its own, with no clock, no I/O and no compiler, in which the host has the rules.
std::shared_ptr<ScriptInstance> instantiate(const Bytecode& rules, Print print);

}  // namespace tickproof::quickjs
