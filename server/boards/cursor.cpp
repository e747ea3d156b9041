#include "server/boards/cursor.hpp"

#include <fmt/format.h>

#include "server/base/whole_number.hpp"

namespace tickproof {

std::string write_cursor(const Cursor& cursor) {
  const BoardEntry& entry = cursor.entry;
  std::string text = fmt::format("{}_{}_{}_{}", cursor.forwards ? "after" : "before", entry.run,
                                 entry.finished_at, entry.score);
  for (const std::int64_t tiebreak : entry.tiebreak) text += fmt::format("_{}", tiebreak);
  return text;
}

std::optional<Cursor> read_cursor(std::string_view text) {
  const auto next_part = [&text] {
    const std::string_view part = text.substr(0, text.find('_'));
    text.remove_prefix(std::min(text.size(), part.size() + 1));
    return part;
  };
  const std::string_view direction = next_part();
  const RunId run(next_part());
  const auto finished_at = whole_number(next_part());
  const auto score = whole_number(next_part());
  if ((direction != "after" && direction != "before") || !finished_at || !score)
    return std::nullopt;

  Cursor cursor{direction == "after", {*score, {}, *finished_at, run, {}}};
  while (!text.empty()) {
    const auto tiebreak = whole_number(next_part());
    if (!tiebreak) return std::nullopt;
    cursor.entry.tiebreak.push_back(*tiebreak);
  }
  return cursor;
}

}  // namespace tickproof
