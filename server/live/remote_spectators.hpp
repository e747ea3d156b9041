#pragma once

#include "server/base/executors.hpp"
#include "server/live/run_mirror.hpp"
#include "server/runs/run_committer.hpp"

namespace tickproof {

/// Shows the runs of other nodes to spectators on this one, with one mirror for each run however
/// many watch it. The mirrors live on a loop of their own, and any thread may call.
class RemoteSpectators {
 public:
  struct Dependencies {
    const Catalogue& catalogue;
    const Clock& clock;
    Store& store;
    Workers& queries;
    RunCommitter& committer;
  };

  RemoteSpectators(Loop& loop, const Dependencies& uses) : loop_(&loop), uses_(uses) {}

  /// Answers the link as a room would, and then calls `done`. A spectator leaves by cutting it.
  void admit(const RunId& run, const LinkPtr& link, const Task& done);
  void receive(const RunId& run, LinkPtr from, message::FromClient message);

 private:
  using Positions = std::map<RunId, JournalPosition>;
  using Games = std::map<RunId, const Descriptor*>;

  void play();
  void poll();

  // These run on a worker.
  void load(const RunId& run, const LinkPtr& link, const Task& done);
  [[nodiscard]] Result<RunMirror> mirror_of(const RunId& id) const;
  [[nodiscard]] std::map<RunId, RunMirror::News> news_since(const Positions& known,
                                                            const Games& games) const;
  /// Reads the ending of a run that has left the journal from its stored replay.
  [[nodiscard]] RunMirror::News last_news_of(const RunId& id, std::size_t known_inputs) const;

  Loop* loop_;
  Dependencies uses_;
  std::map<RunId, RunMirror> mirrors_;
  bool is_polling_ = false;
  Millis next_poll_ = 0;
};

}  // namespace tickproof
