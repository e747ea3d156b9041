#include "server/start_up.hpp"

#include "server/arcade.hpp"
#include "server/rooms/recovery.hpp"
#include "server/store/names.hpp"
#include "server/tournaments/downtime.hpp"

namespace tickproof {

void start_up(Arcade& arcade, const std::vector<RoomHost*>& hosts) {
  while (arcade.store.write(stored::fill_in_name_columns)) {
  }
  make_up_for_downtime(arcade);
  recover_runs(arcade, hosts);
  arcade.node.join(hosts);
  arcade.steward.wake();
}

}  // namespace tickproof
