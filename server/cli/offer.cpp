#include "server/cli/offer.hpp"

#include <iostream>

#include "server/cli/content.hpp"
#include "server/cli/remote_call.hpp"

namespace tickproof::cli {
namespace {

std::optional<Failure> find_scripts_of_replays(ScriptLibrary& library, const OfferFlags& offer) {
  if (offer.script_server) {
    const Result<Remote> remote = Remote::at(*offer.script_server);
    if (!remote) return remote.error();
    library.fetch_with(
        [server = *remote](const std::string& hash) { return fetch(server, "/scripts/" + hash); });
  }
  return offer.content ? load_versions(library, *offer.content) : std::nullopt;
}

}  // namespace

Result<Catalogue> catalogue_for(const std::string& command,
                                const std::vector<const Descriptor*>& games, ScriptLibrary& library,
                                const OfferFlags& offer, bool reloads) {
  Result<Catalogue> catalogue = Catalogue::load(games);
  if (!catalogue) return catalogue;
  catalogue->take_scripts_from(library);
  if (command == "verify" || command == "audit") {
    if (auto failure = find_scripts_of_replays(library, offer)) return *failure;
    return catalogue;
  }

  if (offer.content) {
    ContentOptions options{reloads};
    // An author wants what their rules log. A public server's log must not be a visitor's to fill.
    if (reloads || command == "play" || command == "bot") {
      options.print = [](std::string_view line) {
        std::cerr << printable(std::string(line)) + '\n';
      };
    }
    if (auto failure = apply_content(*catalogue, library, *offer.content, options)) return *failure;
  }
  if (const auto failure =
          offer.games.empty() ? std::nullopt : catalogue->offer_only(offer.games)) {
    return Failure{"bad_usage", "--games is wrong: " + failure->detail};
  }
  return catalogue;
}

}  // namespace tickproof::cli
