#include "server/cli/config_file.hpp"

#include <fmt/core.h>

#include <boost/property_tree/ini_parser.hpp>
#include <sstream>

#include "server/base/files.hpp"
#include "server/base/limits.hpp"
#include "server/store/postgres_url.hpp"

namespace tickproof::cli {
namespace {

bool is_quoted(const std::string& value) {
  return value.size() >= 2 && value.front() == value.back() &&
         (value.front() == '"' || value.front() == '\'');
}

}  // namespace

Result<Settings> read_config_file(const std::string& path) {
  if (is_database_url(path)) return Failure{"bad_usage", "--config must be a file"};
  const auto mistake = [&](const std::string& what) {
    return Failure{"bad_usage", path + ": " + what};
  };
  const Result<std::string> bytes = read_file(path, limits::request_body_bytes);
  if (!bytes) return mistake(bytes.error().detail);
  if (bytes->find('\0') != std::string::npos) return mistake("it must be text in UTF-8");
  // A file whose lines end in CR alone would be read as one long line, and maybe all as a comment.
  if (bytes->find('\r') != std::string::npos && bytes->find('\n') == std::string::npos) {
    return mistake("its lines must end in LF or CRLF");
  }
  constexpr std::string_view byte_order_mark = "\uFEFF";
  std::istringstream text(
      bytes->substr(bytes->starts_with(byte_order_mark) ? byte_order_mark.size() : 0));

  // CLI11's own reader would cut a password at its first #.
  boost::property_tree::ptree tree;
  try {
    boost::property_tree::read_ini(text, tree);
  } catch (const boost::property_tree::ini_parser_error& error) {
    return mistake(fmt::format("line {}: {}; each line is `key = value`, or starts with #",
                               error.line(), error.message()));
  }
  Settings settings;
  for (const auto& [key, node] : tree) {
    if (!node.empty()) return mistake("it has no [sections]; each line is `key = value`");
    // A line that lacks its = may have one in its secret, so such a key is never shown.
    if (key.find_first_of(" \t:") != std::string::npos) {
      return mistake("a key is one word, and = follows it");
    }
    const std::string& value = node.data();
    const bool has_comment =
        value.find(" #") != std::string::npos || value.find("\t#") != std::string::npos;
    if (has_comment && !is_quoted(value))
      return mistake("the comment after " + key + " needs a line of its own");
    settings.emplace_back(key, is_quoted(value) ? value.substr(1, value.size() - 2) : value);
  }
  return settings;
}

}  // namespace tickproof::cli
