#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "sim/core/json.hpp"

namespace tickproof {

/// A long JSON list of short lists of whole numbers and plain words, held flat. Such lists are
/// nearly all of a replay, and the library takes longer to read them than the game takes to play.
class JsonTable {
 public:
  /// A word, which points into the text that was scanned, or a number if that is empty.
  struct Item {
    std::int64_t number = 0;
    std::string_view word;
  };

  explicit JsonTable(std::string_view key) : key_(key) {}

  /// `text` starts after the list's opening bracket. Gives the length up to its closing one, or
  /// nothing if the list holds anything else, such as a fraction or an escape.
  std::optional<std::size_t> scan(std::string_view text);

  [[nodiscard]] std::string_view key() const { return key_; }
  [[nodiscard]] std::size_t rows() const { return row_starts_.size() - 1; }
  [[nodiscard]] std::size_t values() const { return rows() + items_.size(); }
  [[nodiscard]] std::span<const Item> row(std::size_t index) const {
    const std::size_t start = row_starts_[index];
    return std::span(items_).subspan(start, row_starts_[index + 1] - start);
  }

 private:
  std::string_view key_;
  std::vector<Item> items_;
  /// With one more, for the end of the last row.
  std::vector<std::size_t> row_starts_{0};
};

/// As `parse_json`, but the lists under the tables' keys go into those, and are empty in the tree.
/// They are members of the root or, if `within` is not empty, of that member of it. Null if the
/// text is not JSON or such a list is no table; `parse_json` can then tell more.
JsonDocument parse_json_with_tables(std::string_view text, std::string_view within,
                                    std::span<JsonTable> tables);

}  // namespace tickproof
