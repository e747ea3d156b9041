#pragma once

#include <functional>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <span>
#include <string_view>

#include "sim/core/result.hpp"

namespace tickproof {

using Json = nlohmann::json;
/// Parsed JSON that can be held and passed on without the library's full header.
using JsonDocument = std::shared_ptr<const Json>;

/// The one way in for JSON from outside. It takes UTF-8 or UTF-16, with or without a byte-order
/// mark, and reads `3.0` as 3. It fails with `damaged` for bad syntax or a duplicate key, and with
/// `too_large` past the limits.
Result<JsonDocument> parse_json(std::string_view text);

/// For a file that is mostly one long list, the member `list` of its root. Each object in that list
/// goes to `visit` and is not kept, and has the limit on values to itself. Keys have no limit but
/// that.
Result<JsonDocument> parse_json_in_parts(std::string_view text, std::string_view list,
                                         const std::function<void(const Json&)>& visit);

/// Is offered each row of a list of lists as it is parsed, with the object that holds the list, as
/// far as that has been parsed, and the list's key. True means that it has taken the row.
using JsonRowReader =
    std::function<bool(const Json& owner, std::string_view key, std::span<const Json> row)>;

/// For long lists of short rows, whose tree would cost far more than their text. It offers the rows
/// of the lists in the root or, if `within` is not empty, in that member of it. Rows that are taken
/// are left out of the tree. The first that is not stays there, with all that follow it.
Result<JsonDocument> parse_json_with_rows(std::string_view text, std::string_view within,
                                          const JsonRowReader& take);

/// Compact, with keys in sorted order, so equal values give equal text.
std::string dump_json(const Json& value);

}  // namespace tickproof
