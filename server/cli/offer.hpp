#pragma once

#include "server/cli/serve_flags.hpp"

namespace tickproof::cli {

/// The games that a command has: the program's own, and those that its flags add, change or
/// withdraw. The library must outlive the catalogue.
Result<Catalogue> catalogue_for(const std::string& command,
                                const std::vector<const Descriptor*>& games, ScriptLibrary& library,
                                const OfferFlags& offer, bool reloads);

}  // namespace tickproof::cli
