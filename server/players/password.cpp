#include "server/players/password.hpp"

#include <fmt/core.h>
#include <sodium.h>

#include <array>

#include "server/base/limits.hpp"
#include "server/base/unicode.hpp"

namespace tickproof {
namespace {

/// Keyboards differ in how they compose an accent. Empty if the text is far too long.
std::string as_typed_anywhere(std::string_view password) {
  constexpr std::size_t most_password_bytes = 4096;
  return password.size() > most_password_bytes ? ""
                                               : unicode::normalised(password, unicode::Form::nfkc);
}

}  // namespace

Result<std::string> hash_password(std::string_view password) {
  constexpr Range lengths = limits::password_characters;
  const std::string bytes = as_typed_anywhere(password);
  if (!lengths.contains(std::ssize(unicode::decoded(bytes)))) {
    return Failure{"bad_password", fmt::format("a password must have {} to {} characters",
                                               lengths.min, lengths.max)};
  }
  std::array<char, crypto_pwhash_argon2id_STRBYTES> hash{};
  if (crypto_pwhash_argon2id_str(hash.data(), bytes.data(), bytes.size(),
                                 crypto_pwhash_argon2id_OPSLIMIT_INTERACTIVE,
                                 crypto_pwhash_argon2id_MEMLIMIT_INTERACTIVE) != 0) {
    return Failure{"busy", "the server is short of memory; try again shortly"};
  }
  return std::string(hash.data());
}

bool password_matches(const std::string& hash, std::string_view password) {
  const std::string bytes = as_typed_anywhere(password);
  return crypto_pwhash_argon2id_str_verify(hash.c_str(), bytes.data(), bytes.size()) == 0;
}

}  // namespace tickproof
