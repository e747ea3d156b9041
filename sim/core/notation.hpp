#pragma once

#include <span>

#include "sim/core/descriptor.hpp"

/// Reads and writes actions, inputs and events as JSON lists, in one notation for every game and
/// every transport.
namespace tickproof {

/// Reads `["swap",3,4,3,5]`. Fails with `bad_action`, `unknown_verb` or `out_of_range`.
Result<Action> parse_action(const Descriptor& game, const Json& list);
/// Reads an action from the tail of a longer list. `words` starts at the verb.
Result<Action> parse_action(const Descriptor& game, std::span<const Json> words);

void write_action(JsonWriter& json, const Descriptor& game, const Action& action);
/// Writes a list in which each input is `[time, seat, verb, integers…]`.
void write_inputs(JsonWriter& json, const Descriptor& game, std::span<const Input> inputs);

/// Writes `[time, name, integers…]`.
void write_event(JsonWriter& json, const Descriptor& game, const EventLog& log, const Event& event);
/// Writes a list of the events that `viewer` may see.
void write_events(JsonWriter& json, const Descriptor& game, const EventLog& log, Seat viewer);

}  // namespace tickproof
