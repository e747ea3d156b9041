#pragma once

#include "sim/catalogue.hpp"

namespace tickproof::wasm {

/// The scripts that the page has loaded. Their rules run in the page's own JavaScript engine,
/// through web-client/script/wasm.js.
const ScriptSource& page_scripts();

}  // namespace tickproof::wasm
