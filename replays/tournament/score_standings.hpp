#pragma once

#include "replays/tournament/standings.hpp"

namespace tickproof {

/// The standings of a tournament of scores. They list only entrants who are still in and have a run
/// that counts.
///
/// They are kept up to date one change at a time. An update compares O(log n) results for each
/// entrant that has changed, and otherwise only renumbers flat arrays.
class ScoreStandings {
 public:
  /// `changed` has the places in `entrants` of all who are new or have changed since the last call.
  void update(const RunSpecs& specs, std::span<const Entrant> entrants,
              std::span<const std::size_t> changed);

  /// The entrants that have a line, leader first.
  [[nodiscard]] const std::vector<std::size_t>& order() const { return order_; }
  /// Lines count from 0.
  [[nodiscard]] StandingsRow row(std::size_t line) const;

 private:
  /// The entrants' results in one of the games, best first.
  class GameRanking {
   public:
    struct Entry {
      std::size_t entrant = 0;
      bool ties_with_previous = false;
    };

    /// Call `sort_in` once all changed results are set.
    void set_result(std::size_t entrant, std::optional<GameResult> result);
    void sort_in(const Descriptor& game, std::span<const std::size_t> changed);

    [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }
    /// From 1, or 0 for an entrant with no result.
    [[nodiscard]] std::size_t place_of(std::size_t entrant) const { return places_[entrant]; }
    [[nodiscard]] const GameResult& result_of(std::size_t entrant) const {
      return results_[entrant];
    }

   private:
    void drop_unplaced();

    std::vector<GameResult> results_;
    std::vector<std::size_t> places_;
    std::vector<Entry> entries_;
  };

  /// What decides between entrants where there are several games. The lesser leads.
  struct Totals {
    friend auto operator<=>(const Totals&, const Totals&) = default;

    std::int64_t minus_points = 0;
    std::int64_t minus_firsts = 0;
    std::int64_t places = 0;
    WallTime last_finish = 0;
    std::size_t entrant = 0;
  };

  void order_by_points(std::span<const std::size_t> changed);

  std::vector<GameRanking> games_;
  std::vector<Totals> totals_;
  std::vector<std::size_t> order_;
};

/// The whole of those standings at once.
Standings standings_by_score(const RunSpecs& specs, std::span<const Entrant> entrants);

}  // namespace tickproof
