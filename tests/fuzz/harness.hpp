#pragma once

#include <string_view>

#include "sim/catalogue.hpp"

namespace tickproof::fuzz {

/// Each target defines this.
void take(std::string_view bytes);

const Catalogue& catalogue();

/// Ends the process, which makes libFuzzer keep the input.
void require(bool holds, const char* what);
void require_json(std::string_view text);
/// A refusal must say something, in text that can be sent.
void require_clear(const Failure& failure);

/// Plays a few legal moves, which `choices` picks, and requires that their replay verifies.
void play_a_little(Match match, std::string_view choices);

}  // namespace tickproof::fuzz
