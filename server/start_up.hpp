#pragma once

#include <vector>

namespace tickproof {

struct Arcade;
class RoomHost;

/// Brings the store up to date with this program and with the time that has passed, and takes up
/// the runs under way. Before the first request, and before the hosts' threads start. It may throw
/// `StoreError`.
void start_up(Arcade& arcade, const std::vector<RoomHost*>& hosts);

}  // namespace tickproof
