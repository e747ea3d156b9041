#pragma once

#include <string_view>

#include "replays/flaw.hpp"
#include "replays/replay.hpp"
#include "sim/catalogue.hpp"

namespace tickproof {

class Fields;

/// Reads `game`, `rules`, `script`, `config`, `seed` and `setup`, which a ticket has as a replay
/// does.
Result<RunSpec> read_spec(const Catalogue& catalogue, Fields& file);

/// Checks a replay's form, and nothing of what it claims.
Result<Replay, Flaw> read_replay(const Catalogue& catalogue, std::string_view bytes);
Result<Replay, Flaw> read_parsed_replay(const Catalogue& catalogue, const Json& document);
/// Appends the items of a replay's list of inputs.
std::optional<Flaw> read_inputs(const Descriptor& game, const Json& list,
                                std::vector<Input>& inputs);

/// Reads one replay that may lie inside a larger document, such as a request. Its inputs and
/// checkpoints are decoded as their text is parsed, so that those long lists get no tree.
class ReplayReader {
 public:
  explicit ReplayReader(const Catalogue& catalogue) : catalogue_(&catalogue) {}

  /// Parses a document that is the replay or, if `within` is not empty, has it as that member.
  Result<JsonDocument> parse(std::string_view bytes, std::string_view within = {});
  /// Reads the replay from what `parse` has left of it, or from a whole tree. Call it once.
  Result<Replay, Flaw> read(const Json& document);

 private:
  /// A row with a fault is not taken, so that `read` finds it after any fault that matters more.
  bool take_row(const Json& replay, std::string_view list, std::span<const Json> row);

  const Catalogue* catalogue_;
  /// The game whose verbs the taken rows were read by.
  const Descriptor* game_ = nullptr;
  std::vector<Input> inputs_;
  std::vector<Checkpoint> checkpoints_;
};

}  // namespace tickproof
