#pragma once

#include "sim/core/json_writer.hpp"

namespace tickproof::document {

/// A list of objects. `write(json, item)` writes the members of one.
template <class Items, class Write>
JsonWriter& write_list(JsonWriter& json, const Items& items, Write write) {
  json.begin_array();
  for (const auto& item : items) {
    write(json.begin_object(), item);
    json.end_object();
  }
  return json.end_array();
}

}  // namespace tickproof::document
