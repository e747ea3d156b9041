#pragma once

#include <atomic>
#include <cstddef>

#include "server/base/limits.hpp"

namespace tickproof {

/// One request's share of the memory that all large bodies together may take. Bytes count as they
/// arrive, so that promising a large body and sending none holds nothing.
class UploadShare {
 public:
  explicit UploadShare(std::atomic<std::size_t>& held_by_all) : held_by_all_(&held_by_all) {}
  UploadShare(const UploadShare&) = delete;
  UploadShare& operator=(const UploadShare&) = delete;
  ~UploadShare() { give_up(); }

  /// False if there is no room for a body of this size. One of the usual size always has room.
  [[nodiscard]] bool grow_to(std::size_t bytes) {
    if (bytes <= limits::request_body_bytes) return true;
    const std::size_t more = bytes - held_;
    held_ = bytes;
    if (held_by_all_->fetch_add(more) + more <= limits::upload_bytes) return true;
    give_up();
    return false;
  }

 private:
  void give_up() {
    *held_by_all_ -= held_;
    held_ = 0;
  }

  std::atomic<std::size_t>* held_by_all_;
  std::size_t held_ = 0;
};

}  // namespace tickproof
