#include "server/tournaments/lookup.hpp"

#include "server/store/tournaments.hpp"
#include "server/tournaments/codes.hpp"

namespace tickproof {

Failure too_many_wrong_codes() {
  return {"rate_limited", "too many wrong codes were tried from this address; try again shortly",
          limits::wrong_codes_per_address.name};
}

Result<Tournament> TournamentLookup::find(const std::string& id_or_code,
                                          const std::string& address) {
  auto found = store_->read(stored::tournament, id_or_code);
  if (!found) {
    if (code_guesses_->take(address)) return too_many_wrong_codes();
    found = store_->read(stored::tournament_with_code, tidy_code(id_or_code));
    if (!found) return unknown_tournament(id_or_code);
    code_guesses_->give_back(address);
  }
  if (found->due_at.value_or(never) > clock_->wall()) return std::move(*found);
  // The scheduler will come to it in a moment, but no answer may be out of date.
  if (auto failure = tournaments_->do_what_is_due(found->id)) return *failure;
  return find(id_or_code, address);
}

}  // namespace tickproof
