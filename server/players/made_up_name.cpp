#include "server/players/made_up_name.hpp"

#include <array>
#include <string_view>

namespace tickproof {
namespace {

// Names go up on classroom projectors, so no pair of these may tease.
constexpr auto adjectives = std::to_array<std::string_view>({
    "Amber", "Bold",  "Brave",  "Bright", "Brisk",  "Calm",  "Clever", "Cosmic", "Daring", "Dapper",
    "Eager", "Fleet", "Frosty", "Gentle", "Golden", "Happy", "Jade",   "Jolly",  "Keen",   "Lively",
    "Lucky", "Lunar", "Merry",  "Mighty", "Misty",  "Neon",  "Nimble", "Noble",  "Pixel",  "Plucky",
    "Polar", "Quick", "Quiet",  "Rapid",  "Silver", "Solar", "Steady", "Sunny",  "Swift",  "Turbo",
});

constexpr auto animals = std::to_array<std::string_view>({
    "Badger", "Bison", "Condor", "Crane",  "Dolphin", "Eagle",  "Falcon",  "Finch",
    "Fox",    "Gecko", "Hare",   "Heron",  "Ibex",    "Jaguar", "Kestrel", "Koala",
    "Lemur",  "Llama", "Lynx",   "Marten", "Meerkat", "Moose",  "Narwhal", "Newt",
    "Ocelot", "Orca",  "Osprey", "Otter",  "Owl",     "Panda",  "Penguin", "Puffin",
    "Quokka", "Raven", "Robin",  "Seal",   "Tiger",   "Toucan", "Wombat",  "Wren",
});

}  // namespace

std::string made_up_name(Random& random, int digits) {
  std::string name(adjectives[random.below(adjectives.size())]);
  name += ' ';
  name += animals[random.below(animals.size())];
  if (digits > 0) name += ' ';
  for (int i = 0; i < digits; ++i) name += std::to_string(1 + random.below(9));
  return name;
}

}  // namespace tickproof
