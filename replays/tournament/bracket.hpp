#pragma once

#include "replays/tournament/pairings.hpp"
#include "replays/tournament/standings.hpp"
#include "sim/core/duel.hpp"

namespace tickproof {

/// A pairing, and how it went.
struct Bout {
  Pairing pairing;
  /// The rest is set once its round is played. With no winner it was a draw, or both forfeited.
  std::optional<int> winner;
  std::string decided_by;
  /// Absent unless a duel was fought.
  std::optional<std::array<std::int64_t, 2>> scores;
  bool for_third_place = false;
};

using Round = std::vector<Bout>;

/// How many rounds a field of this size plays.
int rounds_for(const Terms& terms, std::size_t field);
/// "3-5": the fifth table of the third round.
std::string duel_id(int round, std::size_t table);

/// A head-to-head tournament as far as it has been played. All of it follows from the secret, the
/// setups, and the round in which anybody went out. Each call takes the same entrants in the same
/// order, who may have changed only in ways that bear on no round that is played.
class Bracket {
 public:
  /// Makes the draw, and pairs the first round.
  Bracket(Programme programme, std::span<const Entrant> entrants);

  /// Fights the open round, and pairs the next. Fails if the game refuses a setup.
  std::optional<Failure> play_round(std::span<const Entrant> entrants);

  [[nodiscard]] int length() const { return length_; }
  [[nodiscard]] int played() const { return played_; }
  /// From 1 up to the open round.
  [[nodiscard]] const Round& round(int number) const {
    return rounds_[static_cast<std::size_t>(number - 1)];
  }
  /// The place in the list of entrants of a player in a pairing.
  [[nodiscard]] std::size_t entrant(std::size_t player) const { return draw_[player]; }

  /// The duel of a bout that has two players.
  [[nodiscard]] Result<Duel> duel(int number, const Bout& bout,
                                  std::span<const Entrant> entrants) const;
  [[nodiscard]] Standings standings(std::span<const Entrant> entrants) const;
  /// `{"round":…,"played":…,"pairings":[…]}`
  void write_round(JsonWriter& json, int number, std::span<const Entrant> entrants) const;

 private:
  struct Meeting {
    std::size_t rival = 0;
    int points = 0;
  };

  struct Career {
    Tally tally;
    std::int64_t points = 0;
    std::int64_t margin = 0;
    bool won_play_off = false;
    std::vector<Meeting> meetings;
  };

  /// In the order of the draw.
  using Careers = std::vector<Career>;

  [[nodiscard]] Format format() const { return programme_.terms().format; }
  [[nodiscard]] bool has_first_rules() const { return programme_.terms().standings_rules == 1; }
  void pair_next(std::span<const Entrant> entrants);
  [[nodiscard]] Pairings swiss_pairings(std::span<const Entrant> entrants) const;
  [[nodiscard]] Round next_knockout_round() const;
  std::optional<Failure> decide(Bout& bout, std::span<const Entrant> entrants) const;
  void enter_result(Careers& careers, const Bout& bout) const;
  /// Of a round robin, without the duels of those who went out before half of theirs.
  [[nodiscard]] Careers careers_that_count(std::span<const Entrant> entrants) const;
  [[nodiscard]] std::vector<std::int64_t> tiebreak_of(const Careers& careers,
                                                      const Career& career) const;
  [[nodiscard]] bool share_a_place(const Placing& upper, const Placing& lower) const;

  Programme programme_;
  std::vector<std::size_t> draw_;
  Careers careers_;
  std::vector<Round> rounds_;
  int length_ = 0;
  int played_ = 0;
};

}  // namespace tickproof
