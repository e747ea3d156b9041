#include "server/boards/upkeep.hpp"

#include <algorithm>

#include "server/changes.hpp"
#include "server/store/players.hpp"
#include "server/store/runs.hpp"

namespace tickproof {
namespace {

using enum Notice::Kind;

bool bears_on_boards(const Notice& notice) {
  return notice.kind == run || notice.kind == runs_of_player || notice.kind == account;
}

Boards::Games read_again(Boards& boards, Transaction& db, const Notice& notice) {
  const auto& [kind, subject] = notice;
  if (kind == runs_of_player) return boards.replace(subject, stored::ranked_runs_of(db, subject));
  if (kind == account) {
    return boards.set_bot(subject, stored::account(db, subject).value_or(Account{}).player.bot);
  }
  const auto ranked = stored::ranked_run(db, subject);
  return ranked && boards.add(*ranked) ? Boards::Games{ranked->board.game} : Boards::Games{};
}

}  // namespace

void load_boards(Boards& boards, Store& store) {
  boards.rebuild([&](Boards& fresh) {
    store.read(stored::each_ranked_run, [&](const RankedRun& ranked) { fresh.add(ranked); });
  });
}

void update_boards(Boards& boards, Store& store, std::set<Notice>& notices) {
  if (notices.contains({everything, ""})) load_boards(boards, store);
  if (std::ranges::none_of(notices, bears_on_boards)) return;
  store.read([&](Transaction& db) {
    for (const Notice& notice : notices) {
      if (!bears_on_boards(notice)) continue;
      for (const std::string& game : read_again(boards, db, notice)) {
        notices.insert({Notice::Kind::topic, tickproof::topic::boards(game)});
      }
    }
  });
}

}  // namespace tickproof
