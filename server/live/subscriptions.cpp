#include "server/live/subscriptions.hpp"

#include "protocol/server_messages.hpp"

namespace tickproof {

void Subscriptions::follow(const LinkPtr& link, const std::vector<std::string>& topics) {
  const std::scoped_lock lock(mutex_);
  for (const std::string& topic : topics) followers_[topic].insert(link);
}

void Subscriptions::unfollow(const LinkPtr& link, const std::vector<std::string>& topics) {
  const std::scoped_lock lock(mutex_);
  for (const std::string& topic : topics) {
    const auto found = followers_.find(topic);
    if (found == followers_.end()) continue;
    found->second.erase(link);
    if (found->second.empty()) followers_.erase(found);
  }
}

void Subscriptions::announce(const std::string& topic) {
  std::unique_lock lock(mutex_);
  const auto told = followers_.extract(topic);
  lock.unlock();
  if (told.empty()) return;

  const Packet changed = make_packet(message::changed(topic));
  for (const LinkPtr& link : told.mapped()) link->send_last(changed);
}

void Subscriptions::announce_all() {
  std::vector<std::string> topics;
  {
    const std::scoped_lock lock(mutex_);
    for (const auto& [topic, links] : followers_) topics.push_back(topic);
  }
  for (const std::string& topic : topics) announce(topic);
}

}  // namespace tickproof
