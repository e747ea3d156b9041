#pragma once

#include <map>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "protocol/records.hpp"
#include "server/rooms/link.hpp"
#include "server/store/notice.hpp"

namespace tickproof {

namespace topic {
inline std::string boards(const std::string& game) { return "boards/" + game; }
inline std::string player(const PlayerId& id) { return "players/" + id; }
inline std::string playing() { return "playing"; }
inline std::string tournaments() { return "tournaments"; }
inline std::string tournament(const TournamentId& id) { return "tournaments/" + id; }

/// For a write to post, so that every node announces the topic.
inline Notice notice(std::string topic) { return {Notice::Kind::topic, std::move(topic)}; }
}  // namespace topic

/// Tells sockets that something which they follow has changed. A link hears of one change at most,
/// so the cost of a busy topic is set by how often its followers ask. Any thread may use it.
class Changes {
 public:
  void follow(const LinkPtr& link, const std::vector<std::string>& topics);
  void unfollow(const LinkPtr& link, const std::vector<std::string>& topics);
  /// To this node's sockets.
  void announce(const std::string& topic);
  void announce_all();

 private:
  std::mutex mutex_;
  std::map<std::string, std::set<LinkPtr>> followers_;
};

}  // namespace tickproof
