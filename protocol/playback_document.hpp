#pragma once

#include <string>
#include <vector>

#include "replays/marks.hpp"

namespace tickproof::document {

/// The first seat's view at `from`, and what happened after it up to `to`. `marks` may be null.
std::string playback(Match& match, Millis from, Millis to, const std::vector<Mark>* marks);

}  // namespace tickproof::document
