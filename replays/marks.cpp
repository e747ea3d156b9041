#include "replays/marks.hpp"

#include <algorithm>

namespace tickproof {
namespace {

void keep_every_second(std::vector<Mark>& marks) {
  std::size_t kept = 0;
  for (std::size_t i = 0; i < marks.size(); i += 2) marks[kept++] = marks[i];
  marks.resize(kept);
}

}  // namespace

std::vector<Mark> score_marks(Match& match, Seat seat, std::size_t most) {
  const Millis end = match.position().now();
  Position position = match.seek(0);
  const auto score_now = [&] { return position.outcome()[static_cast<std::size_t>(seat)].score; };

  std::vector<Mark> marks;
  std::size_t changes = 0;
  std::size_t stride = 1;
  for (std::int64_t score = score_now(); position.now() < end && !position.over();) {
    const std::size_t next = position.inputs_taken();
    const Millis next_input = next < match.inputs().size() ? match.inputs()[next].t : never;
    match.play_on(position, std::min({position.next_tick(), next_input, end}));
    const std::int64_t before = std::exchange(score, score_now());
    if (score == before || changes++ % stride != 0) continue;

    marks.push_back({position.now(), score});
    if (marks.size() > most) {
      keep_every_second(marks);
      stride *= 2;
    }
  }
  return marks;
}

}  // namespace tickproof
