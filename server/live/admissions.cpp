#include "server/live/admissions.hpp"

#include <spdlog/spdlog.h>

#include "server/base/invariant.hpp"
#include "server/store/storage_meter.hpp"

namespace tickproof {

Failure store_unavailable() {
  return {"store_unavailable", "the server cannot use its database; try again shortly"};
}

Failure internal_fault() { return {"internal", "the server failed; its log has the cause"}; }

std::optional<Failure> Admissions::start(message::Start start, const std::string& address,
                                         std::function<void(Result<Admission>)> done) {
  if (const auto refusal = starts_->take(address)) return refusal->failure();
  Workers& workers = starter_->is_slow(start) ? pools_.solvers : pools_.queries;
  return workers.try_run(address, [this, start = std::move(start), address,
                                   done = std::move(done)] { done(admit(start, address)); });
}

std::optional<Failure> Admissions::identify(std::string token, const Address& address,
                                            std::function<void(Result<PlayerId>)> done) {
  return pools_.queries.try_run(address, [this, token = std::move(token), done = std::move(done)] {
    done(player_with(token));
  });
}

Result<Admission> Admissions::admit(const message::Start& start, const std::string& address) {
  if (auto mistake = starter_->check_game(start)) return *mistake;
  try {
    const Result<Account> account = players_->with_token(start.token);
    if (!account) return account.error();
    const Payer payer{account->player.id, address};
    if (const auto refusal = quota_->check(payer)) return refusal->failure();
    const StorageMeter meter(*quota_, payer);
    return starter_->start(start, account->player, address);
  } catch (const StoreError& error) {
    spdlog::error("cannot start a run: {}", error.what());
    return store_unavailable();
  } catch (const BrokenInvariant&) {
    return internal_fault();
  }
}

Result<PlayerId> Admissions::player_with(const std::string& token) {
  try {
    const Result<Account> account = players_->with_token(token);
    if (!account) return account.error();
    return account->player.id;
  } catch (const StoreError&) {
    return store_unavailable();
  }
}

}  // namespace tickproof
