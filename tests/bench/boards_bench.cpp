#include <benchmark/benchmark.h>

#include "server/api/router.hpp"
#include "server/arcade.hpp"
#include "server/boards/cursor.hpp"
#include "server/store/players.hpp"
#include "server/store/sqlite_store.hpp"
#include "sim/core/random.hpp"

/// Pages of a board of ten thousand entries beside those of a million, from the request's address
/// to the reply's JSON, with the names read from SQLite.
namespace tickproof {
namespace {

struct AtOnce final : Workers, Loop {
  bool try_run(Task task) override {
    task();
    return true;
  }
  void run(Task task) override { task(); }
  void set_alarm(Millis /*at*/, Task /*task*/) override {}
};

class FullBoard {
 public:
  explicit FullBoard(std::int64_t size) {
    const Choice choice = *catalogue_.choose(game_id(), std::nullopt);
    const Descriptor& game = *choice.listing->game;
    const BoardLabel label =
        board_of(game, game.rules, choice.preset->id, choice.preset->config, run_kind::live);
    store_->write([&](Transaction& db) {
      for (std::int64_t i = 0; i < size; ++i) {
        const Player player{entropy_.id(), "Player " + std::to_string(i)};
        stored::add_player(db, {player});
        entries_.push_back({random_.below(600), {}, i, entropy_.id(), player.id});
        arcade_.boards.add({label, entries_.back()});
      }
    });
  }

  static FullBoard& of(std::int64_t size) {
    static std::map<std::int64_t, FullBoard> built;
    return built.try_emplace(size, size).first->second;
  }

  const BoardEntry& any_entry() {
    return entries_[random_.below(static_cast<std::uint32_t>(entries_.size()))];
  }

  void fetch(const std::string& query, benchmark::State& state) const {
    router_.handle({"GET", "/api/v1/leaderboards/" + game_id() + query},
                   [&](const HttpResponse& response) {
                     if (response.status != 200) state.SkipWithError(response.body.c_str());
                   });
  }

 private:
  static std::string game_id() { return std::string(builtin_games().front()->id); }

  Catalogue catalogue_ = *Catalogue::load(builtin_games());
  SystemClock clock_;
  SystemEntropy entropy_;
  AtOnce workers_;
  std::unique_ptr<Store> store_ = open_sqlite_store(":memory:");
  Arcade arcade_{{catalogue_, clock_, entropy_, *store_, workers_, workers_, workers_, workers_,
                  workers_, workers_, workers_, workers_, workers_, false}};
  Router router_{arcade_, ClientFiles(std::nullopt)};
  Random random_{Seed::from_text("boards"), 0};
  std::vector<BoardEntry> entries_;
};

void first_page(benchmark::State& state) {
  const FullBoard& board = FullBoard::of(state.range());
  while (state.KeepRunning()) board.fetch("", state);
}

void page_by_cursor(benchmark::State& state) {
  FullBoard& board = FullBoard::of(state.range());
  while (state.KeepRunning())
    board.fetch("?cursor=" + write_cursor({true, board.any_entry()}), state);
}

void page_around_a_player(benchmark::State& state) {
  FullBoard& board = FullBoard::of(state.range());
  while (state.KeepRunning()) board.fetch("?around=" + board.any_entry().player, state);
}

void both_sizes(benchmark::internal::Benchmark* benchmark) {
  benchmark->Arg(10'000)->Arg(1'000'000)->Unit(benchmark::kMicrosecond);
  benchmark->Repetitions(5)->ReportAggregatesOnly();
}

// The library's macro keeps each in a global.
// NOLINTBEGIN(cppcoreguidelines-avoid-non-const-global-variables)
BENCHMARK(first_page)->Apply(both_sizes);
BENCHMARK(page_by_cursor)->Apply(both_sizes);
BENCHMARK(page_around_a_player)->Apply(both_sizes);
// NOLINTEND(cppcoreguidelines-avoid-non-const-global-variables)

}  // namespace
}  // namespace tickproof
