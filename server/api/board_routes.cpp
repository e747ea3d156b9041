#include <fmt/core.h>

#include "protocol/board_documents.hpp"
#include "server/api/routes.hpp"
#include "server/arcade.hpp"
#include "server/boards/cursor.hpp"
#include "server/limits.hpp"
#include "server/store/players.hpp"

namespace tickproof::routes {
namespace {

Result<BoardLabel> board_asked_for(const Arcade& arcade, const Call& call) {
  const std::string kind = call.parameter("kind").value_or(std::string(run_kind::live));
  if (kind != run_kind::live && kind != run_kind::submitted) {
    return bad_parameter("kind", "live or submitted", kind);
  }
  const auto id = call.parameter("board");
  const auto choice =
      arcade.catalogue.choose(call.subject, id ? std::nullopt : call.parameter("preset"));
  if (!choice) return choice.error();
  const Descriptor& game = *choice->listing->game;
  if (!id) return board_of(game, game.rules, choice->preset->id, choice->preset->config, kind);

  if (auto label = arcade.boards.label(*id); label && label->game == game.id) return *label;
  if (auto still_empty = current_board(*choice->listing, *id)) return *still_empty;
  return Failure{"unknown_board", call.subject + " has no board " + quote(*id)};
}

Result<Scope> scope_named(const std::string& period, const std::string& bots) {
  if (bots != "include" && bots != "exclude") {
    return bad_parameter("bots", "include or exclude", bots);
  }
  const Bots who = bots == "include" ? Bots::include : Bots::exclude;
  if (period == "all") return Scope{Period::all, who};
  if (period == "week") return Scope{Period::week, who};
  if (period == "today") return Scope{Period::today, who};
  return bad_parameter("period", "all, week or today", period);
}

void fill_in(document::Leaderboard& reply, const Page& page, Store& store) {
  // In batches, so that an export lets other queries in between.
  constexpr std::size_t batch = 500;
  for (std::size_t first = 0; first < page.entries.size(); first += batch) {
    store.read([&](Transaction& db) {
      for (std::size_t i = first; i < std::min(first + batch, page.entries.size()); ++i) {
        const BoardEntry& entry = page.entries[i];
        const auto account = stored::account(db, entry.player);
        if (account) reply.rows.push_back({page.offset + i + 1, account->player, entry});
      }
    });
  }
  reply.size = page.board_size;
  if (page.entries.empty()) return;
  if (page.offset > 0) reply.prev = write_cursor({false, page.entries.front()});
  if (page.offset + page.entries.size() < page.board_size) {
    reply.next = write_cursor({true, page.entries.back()});
  }
}

Result<document::Leaderboard> leaderboard(Arcade& arcade, const Call& call, PageRequest request) {
  arcade.bulletin.catch_up();
  const auto board = board_asked_for(arcade, call);
  if (!board) return board.error();
  document::Leaderboard reply{*board, call.parameter("period").value_or("all"),
                              call.parameter("bots").value_or("include")};
  const auto scope = scope_named(reply.period, reply.bots);
  if (!scope) return scope.error();
  if (const auto text = call.parameter("cursor")) {
    request.cursor = read_cursor(*text);
    if (!request.cursor) return bad_cursor(*text);
  }
  fill_in(reply, arcade.boards.page(board->id, *scope, request), arcade.store);
  return reply;
}

}  // namespace

Reply show_leaderboard(Arcade& arcade, const Call& call) {
  const auto limit = call.limit();
  if (!limit) return limit.error();
  const auto page = leaderboard(arcade, call, {*limit, std::nullopt, call.parameter("around")});
  if (!page) return page.error();
  return json_response(document::leaderboard(*page));
}

Reply export_leaderboard(Arcade& arcade, const Call& call) {
  const auto page = leaderboard(arcade, call, {limits::export_rows});
  if (!page) return page.error();
  const BoardLabel& board = page->board;
  const Descriptor& game = *(*arcade.catalogue.find(board.game))->game;

  HttpResponse response = json_response(document::leaderboard_csv(*page, game));
  response.content_type = "text/csv; charset=utf-8";
  if (const auto& next = page->next) {
    response.headers.emplace_back(
        "Link", fmt::format(R"(<csv?board={}&period={}&bots={}&cursor={}>; rel="next")", board.id,
                            page->period, page->bots, *next));
  }
  return as_download(std::move(response), fmt::format("tickproof-{}-{}-{}-{}.csv", board.game,
                                                      board.preset, board.kind, page->period));
}

}  // namespace tickproof::routes
