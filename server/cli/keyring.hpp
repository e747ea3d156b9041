#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/core/result.hpp"

/// The accounts that `tickproof ticket --name` has made, in a file that only its owner can read.
namespace tickproof::cli {

struct KeptPlayer {
  std::string server;
  std::string id;
  std::string name;
  std::string token;
};

/// Keeps the tokens of those accounts between commands.
class Keyring {
 public:
  /// Reads `tickproof/players.json` in `$XDG_CONFIG_HOME` or `~/.config`. With no file it is empty.
  static Result<Keyring> open();

  /// Makes the folder, to find out before a sign-up whether its token can be kept.
  [[nodiscard]] std::optional<Failure> prepare() const;
  std::optional<Failure> keep(const KeptPlayer& player);

  [[nodiscard]] const std::vector<KeptPlayer>& players() const { return players_; }
  [[nodiscard]] const std::string& path() const { return path_; }

 private:
  std::string path_;
  std::vector<KeptPlayer> players_;
};

}  // namespace tickproof::cli
