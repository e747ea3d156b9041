#include <fmt/core.h>

#include <algorithm>

#include "replays/verifier.hpp"
#include "server/cli/commands.hpp"
#include "server/cli/summary.hpp"
#include "server/files.hpp"
#include "sim/core/limits.hpp"

namespace tickproof::cli {
namespace {

Verdict verify_file(const Catalogue& catalogue, const std::string& path) {
  const Result<std::string> bytes = read_file(path, limits::replay_bytes);
  if (!bytes) return Flaw{bytes.error()};
  return tickproof::verify(catalogue, *bytes);
}

std::string json_line(const std::string& path, const Verdict& verdict) {
  JsonWriter json;
  write_verdict(json.begin_object(), verdict);
  return json.field("file", path).end_object().take();
}

std::string plain_line(const std::string& path, const Verdict& verdict) {
  // A file's name must not be able to forge a line of its own.
  const bool is_plain = std::ranges::none_of(path, [](unsigned char c) { return c < ' '; });
  const std::string name = is_plain ? path : JsonWriter().value(path).take();
  if (verdict) return fmt::format("{}: valid: {}", name, summary(*verdict));
  const Failure& failure = verdict.error().failure;
  return fmt::format("{}: refused ({}): {}", name, failure.code, failure.detail);
}

}  // namespace

Done verify(const Catalogue& catalogue, const std::vector<std::string>& files, bool as_json) {
  Exit worst = Exit::success;
  for (const std::string& path : files) {
    const Verdict verdict = verify_file(catalogue, path);
    fmt::print("{}\n", as_json ? json_line(path, verdict) : plain_line(path, verdict));
    if (!verdict)
      worst = std::max(worst, verdict.error().unreadable() ? Exit::unusable : Exit::failed);
  }
  return worst;
}

}  // namespace tickproof::cli
