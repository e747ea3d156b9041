#include "server/wasm/page_scripts.hpp"

#include <map>
#include <set>
#include <utility>

#include <cmath>
#include "server/wasm/text_buffers.hpp"
#include "sim/script/math.hpp"
#include "sim/script/script.hpp"

namespace tickproof::wasm {

// NOLINTBEGIN(clang-diagnostic-unknown-attributes): the linter compiles for the host.
extern "C" {

/// Replies with the script's description, or with nothing if the page does not have it.
[[clang::import_module("script"), clang::import_name("describe")]] void describe_script(
    const char* hash, std::size_t size);
[[clang::import_module("script"), clang::import_name("open")]] int open_script(const char* hash,
                                                                               std::size_t size);
[[clang::import_module("script"), clang::import_name("close")]] void close_script(int instance);
/// Gives the host's number, or replies with its text. After a failure it gives NaN, and replies
/// with the explanation.
[[clang::import_module("script"), clang::import_name("call")]] double call_script(
    int instance, const char* name, std::size_t name_size, const std::int64_t* numbers,
    std::size_t count, const char* text, std::size_t text_size, Random* random, double most_steps);

[[clang::export_name("below")]] double draw_below(Random* random, std::uint32_t bound) {
  return random != nullptr && bound > 0 ? static_cast<double>(random->below(bound)) : -1;
}

[[clang::export_name("fraction")]] double draw_fraction(Random* random) {
  return random != nullptr ? random_fraction(*random) : -1;
}

[[clang::export_name("math")]] double call_math(std::size_t index, double x, double y) {
  return script_math()[index].call(x, y);
}

[[clang::export_name("math_names")]] void list_math_names() {
  buffers().output.clear();
  for (const MathFunction& function : script_math())
    buffers().output.append(function.name).append(" ");
}
}
// NOLINTEND(clang-diagnostic-unknown-attributes)

namespace {

class PageInstance final : public ScriptInstance {
 public:
  explicit PageInstance(const std::string& hash) : number_(open_script(hash.data(), hash.size())) {}
  PageInstance(const PageInstance&) = delete;
  PageInstance& operator=(const PageInstance&) = delete;
  ~PageInstance() override { close_script(number_); }

  Result<ScriptAnswer> call(const ScriptRequest& request) override {
    const auto& [which, numbers, text, random, most_steps] = request;
    const std::string_view name = host_call_names[static_cast<std::size_t>(which)];
    const double number =
        call_script(number_, name.data(), name.size(), numbers.data(), numbers.size(), text.data(),
                    text.size(), random, static_cast<double>(most_steps));
    std::string reply = std::exchange(buffers().reply, {});
    if (std::isnan(number)) return failure_in(reply);
    return ScriptAnswer{static_cast<std::int64_t>(number), std::move(reply)};
  }

  std::size_t bytes() override { return 0; }
  std::string_view keep(std::string code) override { return *codes_.insert(std::move(code)).first; }

 private:
  int number_;
  std::set<std::string> codes_;
};

class PageScripts final : public ScriptSource {
 public:
  [[nodiscard]] Result<const Listing*> with_hash(std::string_view wanted) const override {
    const std::string hash(wanted);
    if (const auto known = loaded_.find(hash); known != loaded_.end())
      return &known->second->listing;
    describe_script(hash.data(), hash.size());
    const std::string description = std::exchange(buffers().reply, {});
    if (description.empty()) return unknown_script(hash);
    auto script =
        Script::load(hash, description, [hash] { return std::make_shared<PageInstance>(hash); });
    if (!script) return script.error();
    return &(loaded_[hash] = std::move(*script))->listing;
  }

  [[nodiscard]] const Listing* newest_of(std::string_view /*id*/) const override { return nullptr; }

 private:
  mutable std::map<std::string, std::unique_ptr<Script>> loaded_;
};

}  // namespace

const ScriptSource& page_scripts() {
  static const PageScripts only;
  return only;
}

}  // namespace tickproof::wasm
