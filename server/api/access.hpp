#pragma once

#include "server/api/route.hpp"
#include "server/base/rate_limit.hpp"

namespace tickproof {

class Players;
class Store;
class TournamentLookup;

/// Who may read `/metrics`, besides the admin.
struct MetricsAccess {
  enum class Open : std::uint8_t { to_nobody, unless_forwarded, to_all };

  Open open = Open::to_nobody;
  std::optional<std::string> token = std::nullopt;
};

/// What the operator has set about who may do what.
struct AccessSettings {
  /// With no admin token, there is no moderation.
  std::optional<std::string> admin_token = std::nullopt;
  MetricsAccess metrics = {};
};

/// Decides whether a request may reach its handler. Calls may block, and throw `StoreError`.
class AccessControl {
 public:
  /// `guesses` counts the wrong admin and metrics tokens of each address.
  AccessControl(AccessSettings settings, Store& store, Players& players,
                TournamentLookup& tournaments, RateLimit& guesses)
      : settings_(std::move(settings)),
        store_(&store),
        players_(&players),
        tournaments_(&tournaments),
        guesses_(&guesses) {}

  /// Gives the refusal, if there is one, and notes in the call who made it. An organiser's route is
  /// checked once more by `find_tournament`.
  std::optional<HttpResponse> check(Access access, Call& call) const;
  /// Replaces the call's subject, which is a tournament's id or code, with its id.
  std::optional<Failure> find_tournament(Access access, Call& call) const;

 private:
  using Secrets = std::initializer_list<std::optional<std::string>>;

  [[nodiscard]] std::optional<HttpResponse> check_secret(const std::string& token, Secrets known,
                                                         const std::string& address,
                                                         const Failure& refusal) const;
  [[nodiscard]] std::optional<HttpResponse> check_admin(const std::string& token,
                                                        const std::string& address) const;
  /// For a token that no player has, on a route that takes a player's or the admin's.
  [[nodiscard]] bool is_admin_in_place_of_player(const std::string& token,
                                                 const std::string& address) const;
  [[nodiscard]] std::optional<HttpResponse> check_monitor(const Call& call) const;

  AccessSettings settings_;
  Store* store_;
  Players* players_;
  TournamentLookup* tournaments_;
  RateLimit* guesses_;
};

}  // namespace tickproof
