#include "tests/fuzz/harness.hpp"

#include <cstdlib>
#include <iostream>
#include <nlohmann/json.hpp>

#include "protocol/server_messages.hpp"
#include "replays/verifier.hpp"

namespace tickproof::fuzz {

const Catalogue& catalogue() {
  static const Catalogue games = *Catalogue::load(builtin_games());
  return games;
}

void require(bool holds, const char* what) {
  if (holds) return;
  std::cerr << "does not hold: " << what << '\n';
  std::abort();
}

void require_json(std::string_view text) { require(Json::accept(text), "the output is JSON"); }

void require_clear(const Failure& failure) {
  require(!failure.code.empty() && !failure.detail.empty(), "a refusal has a code and a reason");
  require_json(message::error(failure));
}

void play_a_little(Match match, std::string_view choices) {
  for (const char letter : choices.substr(0, 24)) {
    const auto choice = static_cast<unsigned char>(letter);
    if (const std::vector<Action> legal = match.position().legal(0); !legal.empty()) {
      require(!match.act(0, legal[choice % legal.size()]), "a legal action is accepted");
    }
    match.play_out();
    match.advance_to(match.position().now() + choice);
  }
  JsonWriter json;
  message::write_situation(json.begin_object(), match.position(), 0);
  require_json(json.end_object().take());
  require(static_cast<bool>(verify(catalogue(), write_replay(record(match)))), "a run verifies");
}

}  // namespace tickproof::fuzz

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  tickproof::fuzz::take({data, size});
  return 0;
}
