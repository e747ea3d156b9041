#pragma once

#include <optional>

#include "protocol/records.hpp"

namespace tickproof {

/// A point between two entries of a board, so that paging stays right while the board changes.
struct Cursor {
  /// Whether the page comes after `entry` or before it.
  bool forwards = true;
  BoardEntry entry;
};

/// Text that needs no escaping in a URL. Clients treat it as opaque.
std::string write_cursor(const Cursor& cursor);
std::optional<Cursor> read_cursor(std::string_view text);

}  // namespace tickproof
