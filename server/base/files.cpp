#include "server/base/files.hpp"

#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

#include "sim/core/json_writer.hpp"
#include "sim/core/limits.hpp"

namespace tickproof {
namespace {

struct CloseUnlessStandard {
  void operator()(std::FILE* file) const {
    if (file != stdin && file != stdout) static_cast<void>(std::fclose(file));
  }
};

using File = std::unique_ptr<std::FILE, CloseUnlessStandard>;

File open(const std::string& path, const char* mode, std::FILE* standard) {
  return File(path == standard_stream ? standard : std::fopen(path.c_str(), mode));
}

std::string last_error() { return std::generic_category().message(errno); }

Failure unwritable(const std::string& path) {
  const std::string cause = last_error();
  return {"unwritable", "cannot write " + JsonWriter().value(path).take() + ": " + cause};
}

}  // namespace

Result<std::string> read_file(const std::string& path, std::size_t most_bytes) {
  const File file = open(path, "rb", stdin);
  if (!file) return Failure{"unreadable", last_error()};

  std::string content;
  std::array<char, 65536> chunk{};
  while (std::feof(file.get()) == 0) {
    content.append(chunk.data(), std::fread(chunk.data(), 1, chunk.size(), file.get()));
    if (std::ferror(file.get()) != 0) return Failure{"unreadable", last_error()};
    if (content.size() > most_bytes) {
      return Failure{"too_large",
                     "the file has more than " + std::to_string(most_bytes) + " bytes"};
    }
  }
  return content;
}

Result<JsonDocument> read_json_file(const std::string& path) {
  const Result<std::string> bytes = read_file(path, limits::replay_bytes);
  if (!bytes) return bytes.error();
  return parse_json(*bytes);
}

std::optional<Failure> check_writable(const std::string& path) {
  if (path == standard_stream) return std::nullopt;
  const bool is_new = open(path, "wbx", stdout) != nullptr;
  if (!is_new && !open(path, "ab", stdout)) return unwritable(path);
  if (is_new) static_cast<void>(std::remove(path.c_str()));
  return std::nullopt;
}

std::optional<Failure> write_file(const std::string& path, std::string_view content) {
  const File file = open(path, "wb", stdout);
  if (!file || std::fwrite(content.data(), 1, content.size(), file.get()) != content.size() ||
      std::fflush(file.get()) != 0) {
    return unwritable(path);
  }
  return std::nullopt;
}

}  // namespace tickproof
