#pragma once

#include <map>

#include "protocol/client_messages.hpp"
#include "server/cluster/mirror.hpp"
#include "server/executors.hpp"

namespace tickproof {

struct Arcade;

/// The runs of other nodes that are being watched on this one: one mirror each, however many
/// watch. They live on a loop of their own, and any thread may call.
class Gallery {
 public:
  explicit Gallery(Arcade& arcade) : arcade_(&arcade) {}

  /// Answers the link as a room would, and then calls `done`. A spectator leaves by cutting it.
  void admit(const RunId& run, const LinkPtr& link, const Task& done);
  void receive(const RunId& run, LinkPtr from, message::FromClient message);

 private:
  /// On a worker.
  void load(const RunId& run, const LinkPtr& link, const Task& done);
  void play();
  void poll();

  Arcade* arcade_;
  std::map<RunId, Mirror> mirrors_;
  bool is_polling_ = false;
  Millis next_poll_ = 0;
};

}  // namespace tickproof
