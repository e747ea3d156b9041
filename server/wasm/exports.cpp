// What web-client/device/engine.js calls. It writes a call's text into `input`, and reads the
// answer from `output`.

#include <limits>

#include "protocol/audit_document.hpp"
#include "replays/verifier.hpp"
#include "server/wasm/local_run.hpp"

namespace tickproof::wasm {
namespace {

struct Module {
  Catalogue catalogue = *Catalogue::load(builtin_games());
  LocalRun run{catalogue};
  std::string input;
  std::string output;
};

Module& module() {
  static Module only;
  return only;
}

}  // namespace

// NOLINTBEGIN(clang-diagnostic-unknown-attributes): the linter compiles for the host.
extern "C" {

[[clang::import_module("page"), clang::import_name("progress")]] void tell_progress(
    std::size_t done, std::size_t total);

[[clang::export_name("input")]] char* make_room_for_input(std::size_t size) {
  module().input.resize(size);
  return module().input.data();
}

[[clang::export_name("output")]] const char* output() { return module().output.data(); }

[[clang::export_name("output_size")]] std::size_t output_size() { return module().output.size(); }

[[clang::export_name("verify")]] void verify_input() {
  JsonWriter json;
  write_verdict(json.begin_object(), verify(module().catalogue, module().input));
  module().output = json.end_object().take();
}

[[clang::export_name("audit")]] void audit_input() {
  module().output = document::audit(audit(module().catalogue, module().input, tell_progress));
}

[[clang::export_name("receive")]] void receive(double now) {
  module().output = module().run.receive(module().input, static_cast<Millis>(now));
}

[[clang::export_name("wake")]] void wake(double now) {
  module().output = module().run.wake(static_cast<Millis>(now));
}

[[clang::export_name("next_due")]] double next_due() {
  const Millis due = module().run.next_due();
  return due == never ? std::numeric_limits<double>::infinity() : static_cast<double>(due);
}
}
// NOLINTEND(clang-diagnostic-unknown-attributes)

}  // namespace tickproof::wasm
