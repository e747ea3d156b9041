#pragma once

#include "server/base/storage_quota.hpp"

namespace tickproof {

/// While this lives, all that its thread commits to the database is charged to the payer. So no
/// kind of record, present or future, can escape the quota.
class StorageMeter {
 public:
  /// `payer` is read at each commit, so its account may be filled in later.
  StorageMeter(StorageQuota& quota, const Payer& payer);
  StorageMeter(const StorageMeter&) = delete;
  StorageMeter& operator=(const StorageMeter&) = delete;
  ~StorageMeter();

  /// The store calls this after each commit.
  static void note(std::int64_t bytes);

 private:
  StorageQuota* quota_;
  const Payer* payer_;
  const StorageMeter* outer_;
};

}  // namespace tickproof
