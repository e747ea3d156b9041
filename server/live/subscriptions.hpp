#pragma once

#include <map>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "protocol/records.hpp"
#include "server/room/link.hpp"

namespace tickproof {

/// Tells sockets that something which they follow has changed. A link hears of one change at most,
/// so the cost of a busy topic is set by how often its followers ask. Any thread may use it.
class Subscriptions {
 public:
  void follow(const LinkPtr& link, const std::vector<std::string>& topics);
  void unfollow(const LinkPtr& link, const std::vector<std::string>& topics);
  /// Tells this node's sockets only. Other nodes learn of a change through a notice.
  void announce(const std::string& topic);
  void announce_all();

 private:
  std::mutex mutex_;
  std::map<std::string, std::set<LinkPtr>> followers_;
};

}  // namespace tickproof
