#pragma once

#include <algorithm>
#include <string>

#include "sim/core/fields.hpp"

/// Converts an enumerator to the word that stands for it in JSON. The enumeration must have a
/// `words_for` overload that lists its words in order.
namespace tickproof {

template <class Enum>
std::string word_for(Enum value) {
  return std::string(words_for(value)[static_cast<std::size_t>(value)]);
}

template <class Enum>
std::optional<Enum> from_word(std::string_view word) {
  const auto words = words_for(Enum{});
  const auto found = std::ranges::find(words, word);
  if (found == words.end()) return std::nullopt;
  return static_cast<Enum>(found - words.begin());
}

template <class Enum>
Enum read_word(Fields& fields, std::string_view key) {
  return static_cast<Enum>(fields.one_of(key, words_for(Enum{})));
}

}  // namespace tickproof
