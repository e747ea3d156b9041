#pragma once

#include <functional>
#include <string>

namespace tickproof {

/// Joins the items' names as "a, b, c", for an error message that lists the valid choices.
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
