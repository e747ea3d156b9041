#pragma once

#include <optional>
#include <string>

#include "server/boards/ranking.hpp"

namespace tickproof {

/// Text that needs no escaping in a URL. Clients treat it as opaque.
std::string write_cursor(const Cursor& cursor);
std::optional<Cursor> read_cursor(std::string_view text);

}  // namespace tickproof
