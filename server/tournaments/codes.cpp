#include "server/tournaments/codes.hpp"

#include <cctype>

#include "sim/core/random.hpp"

namespace tickproof {
namespace {

std::string new_code(Entropy& entropy, std::size_t length) {
  constexpr std::string_view alphabet = "BCDFGHJKLMNPQRSTVWXZ23456789";
  Random random(entropy.seed(), 0);
  std::string code;
  while (code.size() < length) code += alphabet[random.below(alphabet.size())];
  return code;
}

}  // namespace

std::string new_join_code(Entropy& entropy) { return new_code(entropy, 6); }

std::string new_rejoin_code(Entropy& entropy) { return new_code(entropy, 8); }

std::string tidy_code(std::string_view typed) {
  std::string code;
  for (const char letter : typed) {
    const auto byte = static_cast<unsigned char>(letter);
    if (std::isspace(byte) == 0 && letter != '-') code += static_cast<char>(std::toupper(byte));
  }
  return code;
}

}  // namespace tickproof
