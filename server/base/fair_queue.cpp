#include "server/base/fair_queue.hpp"

#include <utility>

namespace tickproof {

bool FairQueue::has_room_for(const Address& address) const {
  const auto found = clients_.find(address);
  // An address with nothing waiting is never turned away, so others cannot shut it out.
  if (found == clients_.end() || found->second.tasks.empty()) return true;
  return found->second.tasks.size() < bounds_.waiting_per_address && waiting_ < bounds_.waiting;
}

void FairQueue::push(const Address& address, Task task) {
  Client& client = clients_[address];
  client.taken = std::max(client.taken, level_);
  client.tasks.push_back(std::move(task));
  ++waiting_;
  if (!client.rank) update(address, client);
}

std::optional<FairQueue::Job> FairQueue::pop() {
  if (ready_.empty()) return std::nullopt;
  Job job{std::get<Address>(*ready_.begin()), nullptr};
  Client& client = clients_.at(job.address);
  job.task = std::move(client.tasks.front());
  client.tasks.pop_front();
  --waiting_;
  ++client.running;
  level_ = std::max(level_, client.taken);
  update(job.address, client);
  return job;
}

void FairQueue::finish(const Address& address, std::chrono::nanoseconds taken) {
  Client& client = clients_.at(address);
  --client.running;
  client.taken += taken;
  update(address, client);
}

void FairQueue::update(const Address& address, Client& client) {
  if (const auto rank = std::exchange(client.rank, std::nullopt)) ready_.erase(*rank);
  if (client.tasks.empty()) {
    if (client.running == 0) clients_.erase(address);
  } else if (client.running < bounds_.running_per_address) {
    client.rank = *ready_.emplace(client.taken, ++turns_, address).first;
  }
}

}  // namespace tickproof
