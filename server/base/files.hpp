#pragma once

#include <optional>
#include <string>

#include "sim/core/json.hpp"

namespace tickproof {

/// The path that stands for standard input or output.
inline constexpr std::string_view standard_stream = "-";

/// Fails with `unreadable`, or with `too_large` as soon as the limit is passed.
Result<std::string> read_file(const std::string& path, std::size_t most_bytes);
/// For a small file, such as a ticket. Fails as `read_file` and `parse_json` do.
Result<JsonDocument> read_json_file(const std::string& path);

/// Finds out early whether `write_file` could work. What is there stays as it is.
std::optional<Failure> check_writable(const std::string& path);
std::optional<Failure> write_file(const std::string& path, std::string_view content);

}  // namespace tickproof
