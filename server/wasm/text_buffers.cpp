#include "server/wasm/text_buffers.hpp"

namespace tickproof::wasm {

TextBuffers& buffers() {
  static TextBuffers only;
  return only;
}

// NOLINTBEGIN(clang-diagnostic-unknown-attributes): the linter compiles for the host.
extern "C" {

[[clang::export_name("input")]] char* make_room_for_input(std::size_t size) {
  buffers().input.resize(size);
  return buffers().input.data();
}

[[clang::export_name("reply")]] char* make_room_for_reply(std::size_t size) {
  buffers().reply.resize(size);
  return buffers().reply.data();
}

[[clang::export_name("output")]] const char* output() { return buffers().output.data(); }

[[clang::export_name("output_size")]] std::size_t output_size() { return buffers().output.size(); }
}
// NOLINTEND(clang-diagnostic-unknown-attributes)

}  // namespace tickproof::wasm
