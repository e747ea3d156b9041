#include "tests/support/scripts.hpp"

#include "server/base/files.hpp"
#include "sim/core/limits.hpp"
#include "tests/support/runs.hpp"

namespace tickproof::test {

const std::shared_ptr<ScriptLibrary>& script_library() {
  static const auto library = std::make_shared<ScriptLibrary>();
  return library;
}

const Script& example_script(const std::string& name) {
  return load_script(value_of(read_file(TICKPROOF_SOURCE_DIR "/docs/examples/" + name + "/rules.js",
                                        limits::script_file_bytes)));
}

std::string rules_with(const std::string& members, const std::string& before) {
  return before + R"(
export default {
  id: "count",
  verbs: { add: [[1, 3]], odd: [] },
  init: ({ random }) => ({ sum: 0, drawn: random(1000) }),
  act(state, [verb, n]) { if (verb === "odd") return "no"; state.sum += n; },
  over: (state) => state.sum >= 30,
  score: (state) => state.sum,
)" + members +
         "\n};\n";
}

const Script& load_script(const std::string& rules) {
  return *script_library()->add(value_of(LoadedScript::from({rules}))).script;
}

Match start_script(const Script& script, std::string_view seed) {
  const Listing& listing = script.listing;
  return value_of(Choice{&listing, &listing.presets.front()}.start(nullptr, Seed::from_text(seed)));
}

}  // namespace tickproof::test
