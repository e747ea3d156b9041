#include "server/boards/sort_key.hpp"

#include <fmt/core.h>
#include <bit>
#include <charconv>

namespace tickproof {
namespace {

constexpr char before_run = '-';

/// Flips a number where higher is better. Unlike a minus, it cannot overflow.
std::int64_t directed(std::string_view order, std::size_t measure, std::int64_t number) {
  return measure < order.size() && order[measure] == 'h' ? ~number : number;
}

/// A letter that gives the sign and the length, and then that many hex digits. The letters go up
/// from "a" for longer positive numbers, and down from "Z" for longer negative ones.
void append_number(SortKey& key, std::int64_t number) {
  const auto bits = static_cast<std::uint64_t>(number);
  const auto digits = static_cast<std::size_t>(std::bit_width(number < 0 ? ~bits : bits) + 3) / 4;
  key += static_cast<char>(number < 0 ? 'Z' - digits : 'a' + digits);
  key += fmt::format("{:016x}", bits).substr(16 - digits);
}

std::int64_t take_number(std::string_view& key) {
  const bool is_negative = key.front() <= 'Z';
  const auto digits = static_cast<std::size_t>(is_negative ? 'Z' - key.front() : key.front() - 'a');
  const std::string_view hex = key.substr(1, digits);
  key.remove_prefix(1 + hex.size());
  std::uint64_t bits = 0;
  std::from_chars(hex.data(), hex.data() + hex.size(), bits, 16);
  if (is_negative && digits < 16) bits |= ~std::uint64_t{0} << (4 * digits);
  return static_cast<std::int64_t>(bits);
}

}  // namespace

std::string sort_order_of(const Descriptor& game) {
  const auto letter = [](const Measure& measure) {
    return measure.better == Better::higher ? 'h' : 'l';
  };
  std::string order(1, letter(game.score));
  for (const Measure& tiebreak : game.tiebreaks) order += letter(tiebreak);
  return order;
}

SortKey sort_key(std::string_view order, const BoardEntry& entry) {
  SortKey key;
  append_number(key, directed(order, 0, entry.score));
  for (std::size_t i = 0; i < entry.tiebreak.size(); ++i) {
    append_number(key, directed(order, i + 1, entry.tiebreak[i]));
  }
  append_number(key, entry.finished_at);
  return key + before_run + entry.run;
}

BoardEntry entry_of(std::string_view order, std::string_view key, PlayerId player) {
  const std::size_t end = key.find(before_run);
  BoardEntry entry{.run = RunId(key.substr(end + 1)), .player = std::move(player)};
  std::string_view numbers = key.substr(0, end);
  for (std::size_t measure = 0; !numbers.empty(); ++measure) {
    const std::int64_t number = take_number(numbers);
    if (measure == 0) {
      entry.score = directed(order, measure, number);
    } else if (numbers.empty()) {
      entry.finished_at = number;
    } else {
      entry.tiebreak.push_back(directed(order, measure, number));
    }
  }
  return entry;
}

}  // namespace tickproof
