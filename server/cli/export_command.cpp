#include <fmt/core.h>
#include <sodium.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <sstream>

#include "protocol/game_documents.hpp"
#include "server/api/client_files.hpp"
#include "server/api/compressor.hpp"
#include "server/base/files.hpp"
#include "server/cli/commands.hpp"
#include "sim/core/json_writer.hpp"

namespace tickproof::cli {
namespace {

using Files = std::map<std::string, std::string>;

/// Adds the file and, in turn, each file whose relative path stands in it between double quotes.
void gather(const ClientFiles& client, const std::filesystem::path& path, Files& files) {
  const bool is_code = path.extension() == ".js" || path.extension() == ".css";
  if ((!is_code && path.extension() != ".svg") || files.contains(path)) return;
  const std::optional<std::string> content = client.read(path);
  if (!content) return;
  files.emplace(path, *content);
  std::istringstream lines(is_code ? *content : "");
  for (std::string line; std::getline(lines, line);) {
    // That is an import of types, in a comment.
    if (line.find("@import {") != std::string::npos) continue;
    std::istringstream pieces(line);
    for (std::string piece; std::getline(pieces, piece, '"');) {
      gather(client, (path.parent_path() / piece).lexically_normal(), files);
    }
  }
}

std::string base64(const std::string& text) {
  const std::vector<unsigned char> bytes(text.begin(), text.end());
  constexpr int variant = sodium_base64_VARIANT_ORIGINAL;
  std::string digits(sodium_base64_encoded_len(bytes.size(), variant), '\0');
  return sodium_bin2base64(digits.data(), digits.size(), bytes.data(), bytes.size(), variant);
}

/// JSON that can stand in a script element, whatever it holds.
std::string payload(const Listing& listing, const Files& files, const std::string& module,
                    const LoadedScript* script) {
  JsonWriter json;
  json.begin_object().key("game").raw(document::game(listing)).key("files").begin_object();
  for (const auto& [path, content] : files) json.field(path, content);
  json.end_object().field("module", base64(gzip(module)));
  if (script != nullptr)
    json.field("rules", script->browser_code).field("drawing", script->files.drawing);
  json.end_object();
  std::string safe;
  for (const char letter : json.take()) {
    safe += letter == '<' ? std::string_view("\\u003c") : std::string_view(&letter, 1);
  }
  return safe;
}

}  // namespace

Done export_game(const Catalogue& catalogue, const ScriptLibrary& library,
                 const ClientFiles& client, const std::string& game, const std::string& out) {
  const auto listing = catalogue.find(game);
  if (!listing) return listing.error();
  const std::string_view hash = (*listing)->game->script;
  const LoadedScript* script = hash.empty() ? nullptr : *library.find(hash);
  if (script == nullptr && std::ranges::count(builtin_games(), (*listing)->game) == 0) {
    return Failure{"bad_usage",
                   "the WebAssembly module has only Tickproof's own games, and scripted ones"};
  }
  if (script != nullptr && !script->files.drawing) {
    return Failure{"bad_usage", game + " has no draw.js, so there is no page to export"};
  }
  const auto module = client.read(std::string(wasm_module_path));
  if (!module) return no_wasm_module();

  Files files;
  gather(client, "export/main.js", files);
  if (script == nullptr) gather(client, "games/" + game + "/game.js", files);
  std::string page = client.read("export/page.html").value_or("");
  // The later blank first, so that neither is looked for in what the other was filled with.
  for (const auto& [blank, filling] :
       {std::pair("/* boot */", client.read("export/boot.js").value_or("")),
        std::pair("\"payload goes here\"", payload(**listing, files, *module, script))}) {
    const std::size_t place = page.find(blank);
    if (place == std::string::npos) return Failure{"bad_usage", "export/page.html is damaged"};
    page.replace(place, std::string_view(blank).size(), filling);
  }
  if (auto failure = write_file(out, page)) return *failure;
  if (out != standard_stream) fmt::print("wrote {} ({} bytes)\n", out, page.size());
  return Exit::success;
}

}  // namespace tickproof::cli
