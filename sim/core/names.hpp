#pragma once

#include <functional>
#include <string>

namespace tickproof {

/// "a, b, c", for an error that tells what would have been right.
template <class Items, class Name>
std::string list_names(const Items& items, Name name_of) {
  std::string names;
  for (const auto& item : items) {
    if (!names.empty()) names += ", ";
    names += std::invoke(name_of, item);
  }
  return names;
}

}  // namespace tickproof
