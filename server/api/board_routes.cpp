#include "protocol/documents.hpp"
#include "server/api/routes.hpp"
#include "server/arcade.hpp"
#include "server/boards/cursor.hpp"
#include "server/whole_number.hpp"
#include "sim/core/fields.hpp"

namespace tickproof::routes {
namespace {

Failure bad_parameter(const std::string& name, const std::string& expected,
                      const std::string& given) {
  return {"bad_request", name + " must be " + expected + ", not " + quote(given)};
}

Result<BoardLabel> board_asked_for(const Arcade& arcade, const Call& call) {
  const auto listing = arcade.catalogue.find(call.subject);
  if (!listing) return listing.error();
  const Descriptor& game = *(*listing)->game;
  const auto current = [&](const Preset& preset) {
    return board_of(game, game.rules, preset.id, preset.config);
  };

  const auto id = call.parameter("board");
  if (!id) {
    const auto preset = (*listing)->preset(call.parameter("preset"));
    if (!preset) return preset.error();
    return current(**preset);
  }
  if (auto label = arcade.boards.label(*id); label && label->game == game.id) return *label;
  for (const Preset& preset : (*listing)->presets) {
    if (BoardLabel still_empty = current(preset); still_empty.id == *id) return still_empty;
  }
  return Failure{"unknown_board", call.subject + " has no board " + quote(*id)};
}

Result<Period> period_named(const std::string& name) {
  if (name == "all") return Period::all;
  if (name == "week") return Period::week;
  if (name == "today") return Period::today;
  return bad_parameter("period", "all, week or today", name);
}

Result<PageRequest> page_asked_for(const Call& call) {
  constexpr Range sizes{1, limits::board_page_entries};
  const std::string limit_text = call.parameter("limit").value_or("50");
  const std::int64_t limit = whole_number(limit_text).value_or(0);
  if (!sizes.contains(limit)) return bad_parameter("limit", describe(sizes), limit_text);

  PageRequest request{static_cast<std::size_t>(limit), std::nullopt, call.parameter("around")};
  if (const auto text = call.parameter("cursor")) {
    request.cursor = read_cursor(*text);
    if (!request.cursor) return bad_parameter("cursor", "the next or prev of a page", *text);
  }
  return request;
}

void fill_in(document::Leaderboard& reply, const Page& page, Store& store) {
  reply.size = page.board_size;
  std::size_t rank = page.offset;
  for (const BoardEntry& entry : page.entries) {
    reply.entries.push_back({++rank, store.player(entry.player).value_or(Player{entry.player, ""}),
                             entry.score, entry.tiebreak, entry.run, entry.finished_at});
  }
  if (page.entries.empty()) return;
  if (page.offset > 0) reply.prev = write_cursor({false, page.entries.front()});
  if (rank < page.board_size) reply.next = write_cursor({true, page.entries.back()});
}

}  // namespace

Reply show_leaderboard(Arcade& arcade, const Call& call) {
  const auto board = board_asked_for(arcade, call);
  if (!board) return board.error();
  const std::string kind = call.parameter("kind").value_or("live");
  if (kind != run_kind::live) return bad_parameter("kind", "live", kind);
  const std::string period_name = call.parameter("period").value_or("all");
  const auto period = period_named(period_name);
  if (!period) return period.error();
  const auto request = page_asked_for(call);
  if (!request) return request.error();

  document::Leaderboard reply{board->id,    board->game, board->preset,
                              board->rules, kind,        period_name};
  fill_in(reply, arcade.boards.page(board->id, *period, *request), arcade.store);
  return json_response(document::leaderboard(reply));
}

}  // namespace tickproof::routes
