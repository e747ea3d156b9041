#include "server/cli/ticket_file.hpp"

#include <algorithm>

#include "replays/reader.hpp"
#include "server/base/files.hpp"
#include "sim/core/fields.hpp"

namespace tickproof::cli {
namespace {

Failure unusable(const std::string& path, const Failure& cause) {
  return {cause.code,
          "cannot use the ticket " + JsonWriter().value(path).take() + ": " + cause.detail};
}

/// Reads the id, which also tells a ticket from a replay or a saved refusal.
TicketId id_in(Fields& file) {
  if (file.find("ticket") == nullptr && file.find("detail") != nullptr) {
    file.fail("it holds the server's refusal, " + quote(file.text("code")) + ", and no ticket");
  }
  TicketId id = file.text("ticket");
  const auto is_plain = [](unsigned char c) { return std::isalnum(c) != 0; };
  if (id.empty() || !std::ranges::all_of(id, is_plain)) {
    file.fail("ticket must be letters and digits, not " + quote(id));
  }
  return id;
}

}  // namespace

Result<TicketStub> read_ticket_stub(const std::string& path) {
  const auto document = read_json_file(path);
  if (!document) return unusable(path, document.error());
  Fields file(**document, "a ticket", "damaged");
  TicketStub stub{id_in(file), ""};
  if (file.failed()) return unusable(path, file.failure());
  if (const Json* player = file.find("player")) {
    stub.player = Fields(*player, "player", "damaged").text("id");
  }
  return stub;
}

Result<RunSpec> read_ticket_spec(const Catalogue& catalogue, const std::string& path) {
  const auto document = read_json_file(path);
  if (!document) return unusable(path, document.error());
  Fields file(**document, "a ticket", "damaged");
  id_in(file);
  Result<RunSpec> spec = read_spec(catalogue, file);
  if (!spec) return unusable(path, spec.error());
  return spec;
}

}  // namespace tickproof::cli
