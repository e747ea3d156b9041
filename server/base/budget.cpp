#include "server/base/budget.hpp"

#include <fmt/core.h>
#include <utility>

namespace tickproof {

std::optional<Failure> Budget::Lease::resize(std::size_t amount) {
  if (amount == amount_) return std::nullopt;
  const std::scoped_lock lock(budget_->mutex_);
  auto refusal = amount > amount_ ? budget_->check(address_, amount - amount_) : std::nullopt;
  if (!refusal) set(amount);
  return refusal;
}

void Budget::Lease::force(std::size_t amount) {
  if (amount == amount_) return;
  const std::scoped_lock lock(budget_->mutex_);
  set(amount);
}

void Budget::Lease::release() noexcept { force(0); }

void Budget::Lease::swap(Lease& other) noexcept {
  std::swap(budget_, other.budget_);
  address_.swap(other.address_);
  std::swap(amount_, other.amount_);
}

void Budget::Lease::set(std::size_t amount) {
  std::size_t& own = budget_->by_address_[address_];
  own = own - amount_ + amount;
  budget_->held_ = budget_->held_ - amount_ + amount;
  amount_ = amount;
  if (own == 0) budget_->by_address_.erase(address_);
}

std::size_t Budget::held() const {
  const std::scoped_lock lock(mutex_);
  return held_;
}

std::optional<Failure> Budget::check(const Address& address, std::size_t more) const {
  const auto found = by_address_.find(address);
  const std::size_t own = more + (found != by_address_.end() ? found->second : 0);
  if (held_ + more > terms_.total && own > terms_.always) {
    return Failure{
        "busy",
        fmt::format("the server has all the {} that it can take; try again shortly", terms_.what),
        terms_.name};
  }
  if (!shares_ || address.empty() || own <= terms_.share) return std::nullopt;
  return Failure{std::string(terms_.code),
                 fmt::format("one address may have {} {} at once; try again shortly", terms_.share,
                             terms_.what),
                 terms_.name};
}

}  // namespace tickproof
