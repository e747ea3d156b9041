#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>

#include "server/scripts/quickjs.hpp"
#include "sim/catalogue.hpp"
#include "sim/script/script.hpp"

namespace tickproof {

/// The text of a scripted game's `rules.js` and `draw.js`.
struct ScriptFiles {
  friend bool operator==(const ScriptFiles&, const ScriptFiles&) = default;

  std::string rules;
  std::optional<std::string> drawing = std::nullopt;
};

/// One version of a scripted game, ready to play.
struct LoadedScript {
  /// Fails with `bad_content`, and a detail that starts with the file and the line.
  static Result<LoadedScript> from(ScriptFiles files, const quickjs::Print& print = {});

  ScriptFiles files;
  /// The module that a browser runs in place of `rules.js`.
  std::string browser_code;
  std::unique_ptr<Script> script;
};

/// Every version of every scripted game that a program knows, by its hash. Nothing is ever taken
/// out, since runs point at it. Any thread may use it.
class ScriptLibrary final : public ScriptSource {
 public:
  using Fetch = std::function<Result<std::string>(const std::string& hash)>;

  const LoadedScript& add(LoadedScript loaded);
  /// Notes a version that is loaded only if it is asked for. Later ones count as newer.
  void remember(const std::string& id, const std::string& hash, ScriptFiles files);
  /// Says where to get the rules that it does not know. Call it before any other thread starts.
  void fetch_with(Fetch fetch) { fetch_ = std::move(fetch); }

  /// Fails with `unknown_script`.
  [[nodiscard]] Result<const LoadedScript*> find(std::string_view hash) const;
  [[nodiscard]] Result<const Listing*> with_hash(std::string_view hash) const override;
  [[nodiscard]] const Listing* newest_of(std::string_view id) const override;

 private:
  [[nodiscard]] Result<ScriptFiles> files_of(const std::string& hash) const;

  Fetch fetch_;
  mutable std::mutex mutex_;
  /// The last of those under one hash has the newest drawing.
  mutable std::multimap<std::string, LoadedScript, std::less<>> loaded_;
  std::map<std::string, ScriptFiles, std::less<>> remembered_;
  std::map<std::string, std::string, std::less<>> newest_;
};

}  // namespace tickproof
