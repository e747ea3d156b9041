#pragma once

#include <set>

#include "server/boards/boards.hpp"
#include "server/store/store.hpp"

/// The only ways by which runs come onto the boards, and both read them from the store. So the
/// boards are the same on every node, and after a restart. Calls may throw `StoreError`.
namespace tickproof {

void load_boards(Boards& boards, Store& store);

/// Reads again what the notices name, and adds one for the topic of each game that this touches.
void update_boards(Boards& boards, Store& store, std::set<Notice>& notices);

}  // namespace tickproof
