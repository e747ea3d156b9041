#include "sim/games/deniable/hint.hpp"

#include "sim/games/deniable/deniable.hpp"
#include "sim/games/deniable/solver.hpp"

namespace tickproof::deniable {

std::string answer_hint(const Game& game) {
  const auto& played = game.as<Deniable>();
  Path path = played.path();
  Solver solver(Rulebook(played.map()), budget_for(played.map()));
  Situation situation = played.situation();
  Solution solution = played.exposed() ? Solution() : solver.search(situation);

  std::size_t undone = 0;
  while (solution.verdict == Solution::Verdict::unsolvable && !path.empty()) {
    Rulebook::take_back(situation, path.pop());
    ++undone;
    solution = solver.search(situation);
  }

  JsonWriter json;
  json.begin_object().key("verdict");
  if (!solution.solved()) {
    json.value(solution.verdict == Solution::Verdict::unsolvable ? "unsolvable" : "unknown");
  } else if (undone > 0) {
    json.value("lost").field("undo", undone);
  } else {
    json.value("move").field("move", name_of(solution.moves.front()));
    json.field("left", solution.moves.size());
  }
  return json.end_object().take();
}

}  // namespace tickproof::deniable
