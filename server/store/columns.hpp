#pragma once

#include <nlohmann/json.hpp>

#include "replays/tournament/spelling.hpp"
#include "server/store/store.hpp"
#include "sim/core/seed.hpp"

/// Values that a column holds as text. One that cannot be read throws `StoreError`.
namespace tickproof::stored {

inline StoreError damaged(const char* column) {
  return StoreError{std::string("the column ") + column + " holds a damaged value"};
}

inline Seed seed_in(const Row& row, const char* column) {
  const auto seed = Seed::from_hex(row.text(column));
  if (!seed) throw damaged(column);
  return *seed;
}

template <class Enum>
Enum word_in(const Row& row, const char* column) {
  const auto value = from_word<Enum>(row.text(column));
  if (!value) throw damaged(column);
  return *value;
}

inline bool is_list_of_integers(const Json& list) {
  return list.is_array() && std::ranges::all_of(list, &Json::is_number_integer);
}

template <class Integer>
std::vector<Integer> integers_in(const Row& row, const char* column) {
  const std::string text = row.text(column);
  if (text == "[]") return {};
  const Json list = Json::parse(text, nullptr, false);
  if (!is_list_of_integers(list)) throw damaged(column);
  return list.get<std::vector<Integer>>();
}

}  // namespace tickproof::stored
