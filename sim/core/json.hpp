#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <span>
#include <string_view>
#include <vector>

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

/// A long list of short lists of whole numbers and text, held flat.
struct JsonTable {
  struct Item {
    /// For a text, where it starts in `texts`.
    std::int64_t number = 0;
    /// Negative for a number.
    std::int64_t text_size = -1;
  };

  [[nodiscard]] std::size_t rows() const { return row_starts.size() - 1; }
  [[nodiscard]] std::span<const Item> row(std::size_t index) const {
    return std::span(items).subspan(row_starts[index], row_starts[index + 1] - row_starts[index]);
  }
  /// Empty for a number.
  [[nodiscard]] std::string_view text(const Item& item) const {
    if (item.text_size < 0) return {};
    return {&texts[static_cast<std::size_t>(item.number)],
            static_cast<std::size_t>(item.text_size)};
  }

  std::string_view key;
  std::vector<Item> items;
  /// With one more, for the end of the last row.
  std::vector<std::size_t> row_starts{0};
  std::string texts;
};

/// As `parse_json`, but the lists under the tables' keys go into those, and are empty in the tree.
/// They are members of the root or, if `within` is not empty, of that member of it. Null if the
/// text is not JSON or such a list is no table; `parse_json` can then tell more.
JsonDocument parse_json_with_tables(std::string_view text, std::string_view within,
                                    std::span<JsonTable> tables);

/// Compact, with keys in sorted order, so equal values give equal text.
std::string dump_json(const Json& value);

}  // namespace tickproof
