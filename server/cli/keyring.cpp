#include "server/cli/keyring.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <filesystem>
#include <nlohmann/json.hpp>

#include "server/base/files.hpp"
#include "server/cli/environment.hpp"
#include "sim/core/fields.hpp"
#include "sim/core/json_writer.hpp"

namespace tickproof::cli {
namespace {

namespace fs = std::filesystem;

Result<std::vector<KeptPlayer>> read_players(const std::string& path) {
  std::vector<KeptPlayer> players;
  if (std::error_code unknown; !fs::exists(path, unknown)) return players;
  const auto cannot_read = [&](const Failure& cause) {
    return Failure{cause.code, "cannot read " + path + ": " + cause.detail};
  };
  const auto document = read_json_file(path);
  if (!document) return cannot_read(document.error());

  Fields file(**document, "the file", "damaged");
  for (const Json& item : file.list("players")) {
    Fields player(item, "a player", "damaged");
    players.push_back(
        {player.text("server"), player.text("id"), player.text("name"), player.text("token")});
    if (player.failed()) return cannot_read(player.failure());
  }
  if (file.failed()) return cannot_read(file.failure());
  return players;
}

/// Several bots may sign up at once, and each must find the others' tokens in the file.
class FolderLock {
 public:
  explicit FolderLock(const fs::path& folder) : descriptor_(::open(folder.c_str(), O_RDONLY)) {
    flock(descriptor_, LOCK_EX);
  }
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock() { close(descriptor_); }

 private:
  int descriptor_;
};

}  // namespace

Result<Keyring> Keyring::open() {
  const auto config = environment("XDG_CONFIG_HOME");
  const fs::path folder =
      config ? fs::path(*config) : fs::path(environment("HOME").value_or(".")) / ".config";
  Keyring keyring;
  keyring.path_ = folder / "tickproof" / "players.json";
  auto players = read_players(keyring.path_);
  if (!players) return players.error();
  keyring.players_ = std::move(*players);
  return keyring;
}

std::optional<Failure> Keyring::prepare() const {
  const fs::path folder = fs::path(path_).parent_path();
  std::error_code error;
  fs::create_directories(folder, error);
  if (!error) fs::permissions(folder, fs::perms::owner_all, error);
  if (!error) return std::nullopt;
  return Failure{"unwritable",
                 "cannot keep a token in " + folder.string() + ": " + error.message()};
}

std::optional<Failure> Keyring::keep(const KeptPlayer& player) {
  const FolderLock lock(fs::path(path_).parent_path());
  auto latest = read_players(path_);
  if (!latest) return latest.error();
  players_ = std::move(*latest);
  players_.push_back(player);

  JsonWriter json;
  json.begin_object().key("players").begin_array();
  for (const KeptPlayer& kept : players_) {
    json.begin_object().field("server", kept.server).field("id", kept.id);
    json.field("name", kept.name).field("token", kept.token).end_object();
  }
  // Renamed into place, so that a crash cannot cost the tokens that were there.
  const std::string draft = path_ + ".new";
  if (auto failure = write_file(draft, json.end_array().end_object().take() + "\n")) return failure;
  fs::permissions(draft, fs::perms::owner_read | fs::perms::owner_write);
  fs::rename(draft, path_);
  return std::nullopt;
}

}  // namespace tickproof::cli
