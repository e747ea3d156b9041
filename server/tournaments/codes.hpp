#pragma once

#include <string>

#include "server/base/entropy.hpp"

/// Codes that people read off a wall and type. They have no vowels, so that they spell nothing, and
/// none of 0, 1, O and I.
namespace tickproof {

std::string new_join_code(Entropy& entropy);
std::string new_rejoin_code(Entropy& entropy);
/// In capitals, without spaces and dashes.
std::string tidy_code(std::string_view typed);

}  // namespace tickproof
