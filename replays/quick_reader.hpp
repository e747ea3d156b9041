#pragma once

#include "replays/replay.hpp"
#include "sim/catalogue.hpp"

namespace tickproof {

struct QuicklyRead {
  Replay replay;
  /// All that was read, but for the replay's inputs and checkpoints.
  JsonDocument document;
};

/// Reads a replay, or one that is the member `within` of a document, with no tree for its two long
/// lists. It explains nothing: what is wrong, or only unusual, is left to `read_parsed_replay`,
/// which gives the same replay wherever this gives one.
std::optional<QuicklyRead> read_quickly(const Catalogue& catalogue, std::string_view bytes,
                                        std::string_view within = {});

}  // namespace tickproof
