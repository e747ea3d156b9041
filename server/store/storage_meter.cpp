#include "server/store/storage_meter.hpp"

#include <utility>

namespace tickproof {
namespace {

const StorageMeter*& meter_of_this_thread() {
  thread_local const StorageMeter* meter = nullptr;
  return meter;
}

}  // namespace

StorageMeter::StorageMeter(StorageQuota& quota, const Payer& payer)
    : quota_(&quota), payer_(&payer), outer_(std::exchange(meter_of_this_thread(), this)) {}

StorageMeter::~StorageMeter() { meter_of_this_thread() = outer_; }

void StorageMeter::note(std::int64_t bytes) {
  if (const StorageMeter* meter = meter_of_this_thread())
    meter->quota_->charge(*meter->payer_, bytes);
}

}  // namespace tickproof
