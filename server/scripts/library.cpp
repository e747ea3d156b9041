#include "server/scripts/library.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include <unicode/utf8.h>
#include "server/base/token.hpp"
#include "sim/core/names.hpp"

namespace tickproof {
namespace {

/// Parses what a JavaScript tool gave, which has the member `mistake` if it found one.
Result<Json> answer_in(const Result<std::string>& text) {
  if (!text) return Failure{"bad_content", text.error().detail};
  Json answer = Json::parse(*text, nullptr, false);
  if (!answer.is_object() || !answer.value("mistake", Json("")).is_string())
    return Failure{"bad_content", "rules.js:1: the rules cannot be described as JSON"};
  if (answer.contains("mistake")) return Failure{"bad_content", answer["mistake"]};
  return answer;
}

/// The first byte that is not part of a character in UTF-8, or is 0, or else the end.
std::size_t end_of_utf8(std::string_view text) {
  const std::vector<std::uint8_t> bytes(text.begin(), text.end());
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t start = at;
    UChar32 code = 0;
    U8_NEXT(bytes, at, bytes.size(), code);  // NOLINT(bugprone-inc-dec-in-conditions)
    if (code <= 0) return start;
  }
  return text.size();
}

/// The description is made beside the script, which can spoil it by way of the built-in objects.
Result<std::unique_ptr<Script>> load_described(const std::string& rules,
                                               const std::string& description,
                                               Script::Instantiate instantiate) {
  try {
    return Script::load(hash_token(rules), description, std::move(instantiate));
  } catch (const std::exception&) {
    return Failure{"bad_content", "rules.js:1: the rules cannot be described as JSON"};
  }
}

Result<Json> compiled(const std::string& file, const std::string& source) {
  const std::size_t bad = end_of_utf8(source);
  if (bad == source.size()) return answer_in(quickjs::compile(file, source));
  const auto line = 1 + std::ranges::count(std::string_view(source).substr(0, bad), '\n');
  return Failure{"bad_content",
                 file + ":" + std::to_string(line) +
                     ": this is not UTF-8. Save the file as UTF-8, and not as ANSI or UTF-16"};
}

std::optional<Failure> check_drawing(const std::string& source, const Descriptor& game) {
  const Result<Json> checked = compiled("draw.js", source);
  if (!checked) return checked.error();
  for (const Json& use : (*checked)["verbs"]) {
    const auto& verb = use[0].get_ref<const std::string&>();
    if (std::ranges::count(game.verbs, verb, &Verb::name) > 0) continue;
    return Failure{"bad_content", "draw.js:" + dump_json(use[1]) + ": rules.js has no verb " +
                                      quote(verb) + "; choose from " +
                                      list_names(game.verbs, &Verb::name)};
  }
  return std::nullopt;
}

}  // namespace

Result<LoadedScript> LoadedScript::from(ScriptFiles files, const quickjs::Print& print) {
  const Result<Json> code = compiled("rules.js", files.rules);
  if (!code) return code.error();
  Result<quickjs::Bytecode> bytecode = quickjs::bytecode_of((*code)["native"]);
  if (!bytecode) return bytecode.error();
  const Result<std::string> description = quickjs::describe(*bytecode);
  if (const Result<Json> described = answer_in(description); !described) return described.error();

  auto script = load_described(files.rules, *description, [bytecode = std::move(*bytecode), print] {
    return quickjs::instantiate(bytecode, print);
  });
  if (!script) return script.error();
  if (files.drawing) {
    if (auto mistake = check_drawing(*files.drawing, **script)) return *mistake;
    (*script)->listing.drawing = hash_token(*files.drawing);
  }
  std::string browser_code = (*code)["browser"].get<std::string>() +
                             "export const description=" + dump_json(*description) + ";\n";
  return LoadedScript{std::move(files), std::move(browser_code), std::move(*script)};
}

const LoadedScript& ScriptLibrary::add(LoadedScript loaded) {
  const std::scoped_lock lock(mutex_);
  std::string hash(loaded.script->script);
  return loaded_.emplace(std::move(hash), std::move(loaded))->second;
}

void ScriptLibrary::remember(const std::string& id, const std::string& hash, ScriptFiles files) {
  const std::scoped_lock lock(mutex_);
  remembered_[hash] = std::move(files);
  newest_[id] = hash;
}

Result<const LoadedScript*> ScriptLibrary::find(std::string_view hash) const {
  const std::scoped_lock lock(mutex_);
  if (const auto [first, end] = loaded_.equal_range(hash); first != end)
    return &std::prev(end)->second;
  Result<ScriptFiles> files = files_of(std::string(hash));
  if (!files) return files.error();
  Result<LoadedScript> loaded = LoadedScript::from(std::move(*files));
  if (!loaded)
    return Failure{"unknown_script", "its script does not load: " + loaded.error().detail};
  return &loaded_.emplace(hash, std::move(*loaded))->second;
}

Result<ScriptFiles> ScriptLibrary::files_of(const std::string& hash) const {
  if (const auto known = remembered_.find(hash); known != remembered_.end()) return known->second;
  if (!fetch_ || !Seed::from_hex(hash)) return unknown_script(hash);
  Result<std::string> rules = fetch_(hash);
  if (!rules)
    return Failure{"unknown_script", "its script could not be fetched: " + rules.error().detail};
  if (hash_token(*rules) != hash)
    return Failure{"unknown_script",
                   "the server sent other rules than those with the hash " + hash};
  return ScriptFiles{std::move(*rules)};
}

Result<const Listing*> ScriptLibrary::with_hash(std::string_view hash) const {
  const auto loaded = find(hash);
  if (!loaded) return loaded.error();
  return &(*loaded)->script->listing;
}

const Listing* ScriptLibrary::newest_of(std::string_view id) const {
  std::unique_lock lock(mutex_);
  const auto newest = newest_.find(id);
  if (newest == newest_.end()) return nullptr;
  const std::string hash = newest->second;
  lock.unlock();
  const auto listing = with_hash(hash);
  return listing ? *listing : nullptr;
}

}  // namespace tickproof
