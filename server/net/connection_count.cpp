#include "server/net/connection_count.hpp"

namespace tickproof {

ConnectionCount::Place::Place(ConnectionCount& count, std::string address)
    : count_(&count), address_(std::move(address)) {
  const std::scoped_lock lock(count.mutex_);
  const auto own = count.by_address_.find(address_);
  if (count.open_ >= count.most_) {
    refusal_ = {"busy", "the server has all the connections that it can take; try again shortly"};
  } else if (!address_.empty() && own != count.by_address_.end() &&
             own->second >= count.most_per_address_) {
    refusal_ = {"rate_limited", "this address has too many connections open; close some"};
  } else {
    ++count.open_;
    ++count.by_address_[address_];
  }
}

ConnectionCount::Place::~Place() {
  if (refusal_) return;
  const std::scoped_lock lock(count_->mutex_);
  --count_->open_;
  if (--count_->by_address_[address_] == 0) count_->by_address_.erase(address_);
}

}  // namespace tickproof
