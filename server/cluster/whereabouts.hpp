#pragma once

#include <functional>
#include <optional>

#include "server/rooms/directory.hpp"

/// The runs under way on any node: this one's by its directory, and the others' by the journal.
/// Calls may reach the store, and throw `StoreError`.
namespace tickproof {

struct Arcade;
class Transaction;

/// A run stays under way until it is stored, so ask this first and the store second.
std::optional<RunCard> run_under_way(Arcade& arcade, const RunId& id);

/// As `Directory::playing`.
Directory::Playing playing_anywhere(Arcade& arcade, const std::optional<std::string>& game,
                                    std::size_t limit);

/// Tells whether a run of that tournament has begun and has its player.
std::function<bool(const RunId&)> playing_in(Arcade& arcade, const TournamentId& tournament);

/// Ends a live run as quitting would, after the write. False if no such run is under way.
bool stop_run(Arcade& arcade, Transaction& db, const RunId& id);

}  // namespace tickproof
