#include "sim/games/deniable/path.hpp"

namespace tickproof::deniable {
namespace {

constexpr std::ptrdiff_t stretch_moves = 1024;

}  // namespace

void Path::push(const Move& move) {
  latest_.push_back(move);
  checksum_ += ++length_ * static_cast<std::int64_t>(move.dir);
  // Only half of the moves go into shared storage, so that stepping and undoing at the boundary
  // does not copy the same ones again and again.
  if (std::ssize(latest_) < 2 * stretch_moves) return;
  const auto half = latest_.begin() + stretch_moves;
  earlier_ = std::make_shared<const Stretch>(Stretch{earlier_, {latest_.begin(), half}});
  latest_.erase(latest_.begin(), half);
}

Move Path::pop() {
  const Move move = latest_.back();
  latest_.pop_back();
  checksum_ -= length_-- * static_cast<std::int64_t>(move.dir);
  if (latest_.empty() && earlier_) {
    const std::shared_ptr<const Stretch> stretch = std::move(earlier_);
    latest_ = stretch->moves;
    earlier_ = stretch->earlier;
  }
  return move;
}

}  // namespace tickproof::deniable
