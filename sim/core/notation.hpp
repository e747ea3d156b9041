#pragma once

#include <span>

#include "sim/core/descriptor.hpp"

/// Actions, inputs and events as JSON lists. One spelling serves every game and every transport.
namespace tickproof {

/// Reads `["swap",3,4,3,5]`. Fails with `bad_action`, `unknown_verb` or `out_of_range`.
Result<Action> parse_action(const Descriptor& game, const Json& list);
/// The same, from the verb on, for the end of a longer list.
Result<Action> parse_action(const Descriptor& game, std::span<const Json> words);

void write_action(JsonWriter& json, const Descriptor& game, const Action& action);
/// A list of `[time, seat, verb, integers…]`.
void write_inputs(JsonWriter& json, const Descriptor& game, std::span<const Input> inputs);

/// `[time, name, integers…]`
void write_event(JsonWriter& json, const Descriptor& game, const EventLog& log, const Event& event);
/// A list of the events that the viewer may see.
void write_events(JsonWriter& json, const Descriptor& game, const EventLog& log, Seat viewer);

}  // namespace tickproof
