#include "server/cli/script_folders.hpp"

#include <algorithm>
#include <set>

#include <strings.h>
#include "server/base/files.hpp"
#include "server/cli/remote_call.hpp"
#include "sim/core/limits.hpp"

namespace tickproof::cli {
namespace {

namespace fs = std::filesystem;

/// The folder's entries in order of name, without the hidden ones that editors leave about.
std::set<fs::path> entries_of(const fs::path& folder) {
  std::set<fs::path> entries;
  std::error_code unreadable;
  for (const auto& entry : fs::directory_iterator(folder, unreadable)) {
    if (!entry.path().filename().string().starts_with('.')) entries.insert(entry.path());
  }
  return entries;
}

bool has_file(const fs::path& folder, const char* name) {
  std::error_code unreadable;
  return fs::exists(folder / name, unreadable);
}

/// Editors and Windows make names such as `Rules.js` and `rules.js.txt`.
void warn_of_near_miss(const fs::path& folder, const char* wanted) {
  if (has_file(folder, wanted)) return;
  for (const fs::path& entry : entries_of(folder)) {
    const std::string name = entry.filename();
    if (strncasecmp(name.c_str(), wanted, std::string_view(wanted).size()) != 0 ||
        name.ends_with(".json"))
      continue;
    complain("warning: " + entry.string() + " is not read, since its name is not exactly " +
             wanted);
  }
}

}  // namespace

std::vector<fs::path> game_folders_in(const fs::path& folder) {
  std::vector<fs::path> folders{folder};
  std::ranges::copy(entries_of(folder), std::back_inserter(folders));
  for (const fs::path& each : folders) warn_of_near_miss(each, "rules.js");
  std::erase_if(folders, [](const fs::path& each) { return !has_file(each, "rules.js"); });
  return folders;
}

Result<LoadedScript> load_game_folder(const fs::path& folder, const quickjs::Print& print) {
  const auto unusable = [&](const std::string& finding) {
    return Failure{"bad_content", in_folder(folder, finding)};
  };
  Result<std::string> rules = read_file(folder / "rules.js", limits::script_file_bytes);
  if (!rules) return unusable("rules.js: " + rules.error().detail);
  ScriptFiles files{std::move(*rules)};
  warn_of_near_miss(folder, "draw.js");
  if (has_file(folder, "draw.js")) {
    Result<std::string> drawing = read_file(folder / "draw.js", limits::script_file_bytes);
    if (!drawing) return unusable("draw.js: " + drawing.error().detail);
    files.drawing = std::move(*drawing);
  }
  Result<LoadedScript> loaded = LoadedScript::from(std::move(files), print);
  if (!loaded) return unusable(loaded.error().detail);
  return loaded;
}

std::string in_folder(const fs::path& folder, const std::string& finding) {
  return printable((folder / "").string() + finding);
}

std::string stamp_of_content(const fs::path& folder) {
  std::string stamp;
  const auto add = [&](const fs::path& file) {
    std::error_code missing;
    const auto written = fs::last_write_time(file, missing).time_since_epoch().count();
    if (!missing)
      stamp += file.string() + " " + std::to_string(written) + " " +
               std::to_string(fs::file_size(file, missing)) + "\n";
  };
  for (const fs::path& entry : entries_of(folder)) {
    if (entry.extension() == ".json" || entry.extension() == ".js") add(entry);
    add(entry / "rules.js");
    add(entry / "draw.js");
  }
  return stamp;
}

}  // namespace tickproof::cli
