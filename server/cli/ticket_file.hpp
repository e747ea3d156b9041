#pragma once

#include "protocol/records.hpp"
#include "sim/catalogue.hpp"

/// A reply of `POST /tickets` that somebody saved.
namespace tickproof::cli {

struct TicketStub {
  TicketId id;
  /// Empty if the file does not say.
  PlayerId player;
};

/// What handing in needs. It works for a game that this build does not have.
Result<TicketStub> read_ticket_stub(const std::string& path);
/// What playing needs.
Result<RunSpec> read_ticket_spec(const Catalogue& catalogue, const std::string& path);

}  // namespace tickproof::cli
