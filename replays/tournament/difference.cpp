#include "replays/tournament/difference.hpp"

#include <nlohmann/json.hpp>

#include "replays/wall_time.hpp"

namespace tickproof {
namespace {

std::string shown(const Json& value) {
  constexpr std::size_t longest = 72;
  const std::string text = value.dump(-1, ' ', true, Json::error_handler_t::replace);
  return text.size() <= longest ? text : text.substr(0, longest) + "...";
}

/// Compares timestamps by value, since some programs reformat them when they save a JSON file.
bool are_one_instant(const Json& found, const Json& expected) {
  if (!found.is_string() || !expected.is_string()) return false;
  const auto instant = read_instant(found.get_ref<const std::string&>());
  return instant && instant == read_instant(expected.get_ref<const std::string&>());
}

std::optional<std::string> compare(const std::string& path, const Json& found,
                                   const Json& expected) {
  if (found == expected || are_one_instant(found, expected)) return std::nullopt;
  if (found.is_object() && expected.is_object()) {
    for (const auto& [key, value] : expected.items()) {
      std::string inner = path;
      inner.append(".").append(key);
      if (!found.contains(key)) return inner + " is missing, and should be " + shown(value);
      if (auto difference = compare(inner, found[key], value)) return difference;
    }
    return std::nullopt;
  }
  if (!found.is_array() || !expected.is_array()) {
    return path + " is " + shown(found) + ", and should be " + shown(expected);
  }
  for (std::size_t i = 0; i < std::min(found.size(), expected.size()); ++i) {
    auto difference = compare(path + "[" + std::to_string(i) + "]", found[i], expected[i]);
    if (difference) return difference;
  }
  if (found.size() == expected.size()) return std::nullopt;
  return path + " is a list of " + std::to_string(found.size()) + ", and should be one of " +
         std::to_string(expected.size());
}

}  // namespace

std::optional<std::string> first_difference(const std::string& path, const Json& found,
                                            const std::string& expected) {
  return compare(path, found, Json::parse(expected, nullptr, false));
}

}  // namespace tickproof
