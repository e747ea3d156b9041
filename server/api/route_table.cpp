#include "server/api/route_table.hpp"

#include <array>

#include "server/api/routes.hpp"
#include "server/arcade.hpp"

namespace tickproof {
namespace {

constexpr auto table = [] {
  using namespace routes;
  using enum Work;
  using enum Access;
  constexpr auto accounts = &Arcade::account_rate;
  constexpr auto simulations = &Arcade::simulation_rate;
  constexpr auto starts = &Arcade::start_rate;
  constexpr auto exports = &Arcade::export_rate;
  return std::to_array<Route>({
      {"POST", "/api/v1/players", sign_up, query, anyone, accounts},
      {"GET", "/api/v1/players/me", show_me, query, player},
      {"PATCH", "/api/v1/players/me", change_me, query, player, accounts},
      {"DELETE", "/api/v1/players/me", delete_me, query, player},
      {"PUT", "/api/v1/players/me/password", set_my_password, password, player, accounts},
      {"GET", "/api/v1/players/*", show_profile, query},
      {"GET", "/api/v1/players/*/runs", list_runs_of_player, query},
      {"GET", "/api/v1/players/*/levels/*", show_levels, query},
      {"POST", "/api/v1/sessions", sign_in, password, anyone, accounts},
      {"DELETE", "/api/v1/sessions/current", sign_out, query, player},

      {"GET", "/api/v1/games", list_games, trivial},
      {"GET", "/api/v1/games/*", show_game, trivial},
      {"GET", "/api/v1/playing", list_playing, query},
      {"GET", "/api/v1/runs/*", show_run, query},
      {"GET", "/api/v1/runs/*/replay", download_replay, query},
      {"POST", "/api/v1/runs/*/resume", renew_resume, query, player, starts},
      {"POST", "/api/v1/playback", play_back, replay, anyone, simulations},
      {"POST", "/api/v1/verify", verify_replay, replay, anyone, simulations},
      {"POST", "/api/v1/duels", resolve_duel, simulation, anyone, simulations},
      {"POST", "/api/v1/labs/*", run_experiment, Work::lab, anyone, simulations},

      {"POST", "/api/v1/tickets", take_ticket, query, player, starts},
      {"GET", "/api/v1/tickets", list_tickets, query, player},
      {"POST", "/api/v1/scores", submit_score, replay, player, simulations},
      {"GET", "/api/v1/leaderboards/*", show_leaderboard, query},
      {"GET", "/api/v1/leaderboards/*/csv", export_leaderboard, simulation, anyone, exports},

      {"POST", "/api/v1/tournaments", create_tournament, query, player, &Arcade::founding_rate},
      {"GET", "/api/v1/tournaments", list_tournaments, query, visitor},
      {"GET", "/api/v1/tournaments/*", show_tournament, query, visitor},
      {"GET", "/api/v1/tournaments/*/qr", show_qr_code, query},
      {"GET", "/api/v1/tournaments/*/standings", show_standings, query},
      {"GET", "/api/v1/tournaments/*/csv", export_standings, simulation, anyone, exports},
      {"GET", "/api/v1/tournaments/*/export", export_tournament, simulation, anyone, exports},
      {"GET", "/api/v1/tournaments/*/rounds", list_rounds, query},
      {"GET", "/api/v1/tournaments/*/duels/*", show_duel, query},
      {"GET", "/api/v1/tournaments/*/entrants", list_entrants, query, visitor},
      {"GET", "/api/v1/tournaments/*/entrants/*", show_entrant, query, visitor},

      {"POST", "/api/v1/tournaments/*/join", join_tournament, query, player, accounts},
      {"POST", "/api/v1/tournaments/*/leave", leave_tournament, query, player, accounts},
      {"GET", "/api/v1/tournaments/*/setup", show_briefing, query, player},
      {"PUT", "/api/v1/tournaments/*/setup", seal_setup, query, player, starts},
      {"POST", "/api/v1/tournaments/*/recover", recover_tournament, query, player, accounts},

      {"PATCH", "/api/v1/tournaments/*", change_tournament, query, organiser},
      {"DELETE", "/api/v1/tournaments/*", delete_tournament, query, organiser},
      {"POST", "/api/v1/tournaments/*/start", start_tournament, query, organiser},
      {"POST", "/api/v1/tournaments/*/extend", extend_tournament, query, organiser},
      {"POST", "/api/v1/tournaments/*/advance", advance_tournament, query, organiser},
      {"POST", "/api/v1/tournaments/*/close", close_tournament, query, organiser},
      {"POST", "/api/v1/tournaments/*/cancel", cancel_tournament, query, organiser},
      {"POST", "/api/v1/tournaments/*/recovery-key", renew_recovery_key, query, organiser},
      {"POST", "/api/v1/tournaments/*/entrants", add_to_roster, query, organiser},
      {"POST", "/api/v1/tournaments/*/entrants/*/rename", rename_entrant, query, organiser},
      {"POST", "/api/v1/tournaments/*/entrants/*/remove", remove_entrant, query, organiser},
      {"POST", "/api/v1/tournaments/*/entrants/*/release", release_entrant, query, organiser},
      {"POST", "/api/v1/tournaments/*/entrants/*/disqualify", disqualify_entrant, query, organiser},
      {"POST", "/api/v1/tournaments/*/entrants/*/reinstate", reinstate_entrant, query, organiser},
      {"POST", "/api/v1/tournaments/*/entrants/*/grant", grant_attempt, query, organiser},
      {"POST", "/api/v1/tournaments/*/entrants/*/revoke", revoke_attempt, query, organiser},
      {"POST", "/api/v1/tournaments/*/entrants/*/end", end_attempts, query, organiser},
      {"POST", "/api/v1/tournaments/*/runs/*/void", void_attempt, query, organiser},
      {"POST", "/api/v1/tournaments/*/runs/*/restore", restore_attempt, query, organiser},

      {"POST", "/api/v1/admin/runs/*/void", void_run, query, admin},
      {"POST", "/api/v1/admin/runs/*/restore", restore_run, query, admin},
      {"GET", "/api/v1/admin/players", find_players, query, admin},
      {"POST", "/api/v1/admin/players/*/ban", ban_player, query, admin},
      {"POST", "/api/v1/admin/players/*/unban", unban_player, query, admin},
      {"POST", "/api/v1/admin/players/*/rename", rename_player, query, admin},
      {"POST", "/api/v1/admin/players/*/clear-password", clear_password, query, admin},
      {"GET", "/api/v1/admin/log", show_log, query, admin},

      {"GET", "/api/v1/openapi.json", show_openapi, trivial},
      {"GET", "/api/v1/schemas/*", show_schema, trivial},
      {"GET", socket_path, require_upgrade, trivial},
      {"GET", "/healthz", report_health, trivial},
      {"GET", "/readyz", report_readiness, query},
      {"GET", "/metrics", report_metrics, trivial, monitor},
  });
}();

}  // namespace

std::span<const Route> route_table() { return table; }

}  // namespace tickproof
