#pragma once

#include "server/room/report.hpp"
#include "server/tournaments/cache.hpp"
#include "server/tournaments/lookup.hpp"

namespace tickproof {

/// A player's request to play one of a tournament's games.
struct AttemptRequest {
  /// An id or a code.
  std::string tournament;
  std::string game;
  /// Needed only where a tournament has one game twice.
  std::optional<std::string> preset;
  Player player;
  std::string address;
  /// The id that the new run or ticket is to have.
  std::string id;
};

/// A live run at its start.
struct NewRun {
  RunCard card;
  Match match;
};

/// Where tournaments meet live runs and tickets: it charges attempts, and ends them. Calls block,
/// and may throw `StoreError`.
class Attempts {
 public:
  /// Writes a new run into the journal, in the transaction that charges for it.
  using OpenRun = std::function<void(Transaction&, const RunCard&, const RunSpec&)>;
  enum class Refund : std::uint8_t { no, yes };

  Attempts(const Catalogue& catalogue, TournamentLookup& lookup, Tournaments& tournaments,
           TournamentCache& cache)
      : catalogue_(&catalogue), lookup_(&lookup), tournaments_(&tournaments), cache_(&cache) {}

  /// Charges an attempt or, between duels, starts a run that prepares a side and costs nothing.
  Result<NewRun> start_run(const AttemptRequest& request, const OpenRun& open);
  /// Charges an attempt, and stores the ticket with it.
  Result<Ticket> issue_ticket(const AttemptRequest& request, bool pace_required);

  /// For an attempt whose run will never be stored. The run leaves the journal, unless another node
  /// has taken it.
  void abandon(const RunCard& card, FencingToken fencing_token, Refund refund);
  /// For an attempt whose run has been stored: gives its entrant's place in the standings, and lets
  /// a close go on that was waiting for it. It never throws `StoreError`.
  std::optional<Standing> finish(const RunCard& card);

 private:
  struct Target;
  struct Charge;

  Result<Target> target_of(const AttemptRequest& request);
  /// Counts and charges in one transaction, in which `also` runs too.
  std::optional<Failure> charge(const Target& target, const AttemptRequest& request,
                                const std::function<void(Transaction&, Charge)>& also);
  Result<NewRun> start_preparation(const Target& target, const AttemptRequest& request,
                                   const OpenRun& open);

  const Catalogue* catalogue_;
  TournamentLookup* lookup_;
  Tournaments* tournaments_;
  TournamentCache* cache_;
};

}  // namespace tickproof
