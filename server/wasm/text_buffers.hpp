#pragma once

#include <string>

namespace tickproof::wasm {

/// How text crosses into and out of a module. web-client/script/wasm.js is the other side.
struct TextBuffers {
  /// The page writes a call's text here, and reads the answer from `output`.
  std::string input;
  std::string output;
  /// The page writes here what a script has answered, while a call is under way.
  std::string reply;
};

TextBuffers& buffers();

}  // namespace tickproof::wasm
