#pragma once

#include "server/api/call.hpp"

namespace tickproof {

struct Arcade;

/// The handlers. route_table.cpp says which route each serves, for whom, and on which pool.
namespace routes {

Reply sign_up(Arcade& arcade, const Call& call);
Reply sign_in(Arcade& arcade, const Call& call);
Reply sign_out(Arcade& arcade, const Call& call);
Reply show_me(Arcade& arcade, const Call& call);
Reply change_me(Arcade& arcade, const Call& call);
Reply set_my_password(Arcade& arcade, const Call& call);
Reply delete_me(Arcade& arcade, const Call& call);
Reply show_profile(Arcade& arcade, const Call& call);

Reply list_games(Arcade& arcade, const Call& call);
Reply show_game(Arcade& arcade, const Call& call);

Reply show_run(Arcade& arcade, const Call& call);
Reply renew_resume(Arcade& arcade, const Call& call);
Reply list_runs_of_player(Arcade& arcade, const Call& call);
Reply list_playing(Arcade& arcade, const Call& call);

Reply download_replay(Arcade& arcade, const Call& call);
Reply verify_replay(Arcade& arcade, const Call& call);
Reply play_back(Arcade& arcade, const Call& call);

Reply resolve_duel(Arcade& arcade, const Call& call);
Reply run_experiment(Arcade& arcade, const Call& call);
Reply show_levels(Arcade& arcade, const Call& call);

Reply take_ticket(Arcade& arcade, const Call& call);
Reply list_tickets(Arcade& arcade, const Call& call);
Reply submit_score(Arcade& arcade, const Call& call);

Reply show_leaderboard(Arcade& arcade, const Call& call);
Reply export_leaderboard(Arcade& arcade, const Call& call);

Reply create_tournament(Arcade& arcade, const Call& call);
Reply list_tournaments(Arcade& arcade, const Call& call);
Reply show_tournament(Arcade& arcade, const Call& call);
Reply show_qr_code(Arcade& arcade, const Call& call);
Reply show_standings(Arcade& arcade, const Call& call);
Reply export_standings(Arcade& arcade, const Call& call);
Reply export_tournament(Arcade& arcade, const Call& call);
Reply list_rounds(Arcade& arcade, const Call& call);
Reply show_duel(Arcade& arcade, const Call& call);

Reply join_tournament(Arcade& arcade, const Call& call);
Reply leave_tournament(Arcade& arcade, const Call& call);
Reply list_entrants(Arcade& arcade, const Call& call);
Reply show_entrant(Arcade& arcade, const Call& call);
Reply show_briefing(Arcade& arcade, const Call& call);
Reply seal_setup(Arcade& arcade, const Call& call);

Reply change_tournament(Arcade& arcade, const Call& call);
Reply start_tournament(Arcade& arcade, const Call& call);
Reply extend_tournament(Arcade& arcade, const Call& call);
Reply advance_tournament(Arcade& arcade, const Call& call);
Reply close_tournament(Arcade& arcade, const Call& call);
Reply cancel_tournament(Arcade& arcade, const Call& call);
Reply delete_tournament(Arcade& arcade, const Call& call);
Reply renew_recovery_key(Arcade& arcade, const Call& call);
Reply recover_tournament(Arcade& arcade, const Call& call);
Reply add_to_roster(Arcade& arcade, const Call& call);
Reply rename_entrant(Arcade& arcade, const Call& call);
Reply remove_entrant(Arcade& arcade, const Call& call);
Reply release_entrant(Arcade& arcade, const Call& call);
Reply grant_attempt(Arcade& arcade, const Call& call);
Reply revoke_attempt(Arcade& arcade, const Call& call);
Reply end_attempts(Arcade& arcade, const Call& call);
Reply disqualify_entrant(Arcade& arcade, const Call& call);
Reply reinstate_entrant(Arcade& arcade, const Call& call);
Reply void_attempt(Arcade& arcade, const Call& call);
Reply restore_attempt(Arcade& arcade, const Call& call);

Reply void_run(Arcade& arcade, const Call& call);
Reply restore_run(Arcade& arcade, const Call& call);
Reply ban_player(Arcade& arcade, const Call& call);
Reply unban_player(Arcade& arcade, const Call& call);
Reply rename_player(Arcade& arcade, const Call& call);
Reply clear_password(Arcade& arcade, const Call& call);
Reply find_players(Arcade& arcade, const Call& call);
Reply show_log(Arcade& arcade, const Call& call);

Reply show_openapi(Arcade& arcade, const Call& call);
Reply show_schema(Arcade& arcade, const Call& call);
Reply report_health(Arcade& arcade, const Call& call);
Reply report_readiness(Arcade& arcade, const Call& call);
Reply report_metrics(Arcade& arcade, const Call& call);
Reply require_upgrade(Arcade& arcade, const Call& call);

}  // namespace routes
}  // namespace tickproof
