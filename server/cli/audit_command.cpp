#include <fmt/core.h>
#include <unistd.h>

#include <iostream>

#include "replays/flaw.hpp"
#include "replays/tournament/audit.hpp"
#include "server/cli/commands.hpp"
#include "server/files.hpp"
#include "sim/core/json_writer.hpp"

namespace tickproof::cli {
namespace {

/// Something that the replays cannot justify, because somebody decided it.
struct Ruling {
  std::string kind;
  const Entrant* entrant = nullptr;
  std::string told;
  std::optional<std::string> run = std::nullopt;
  std::string reason;
};

/// Every tenth of the way, or on a terminal every hundredth, in one line.
void show_progress(std::size_t done, std::size_t total) {
  constexpr std::size_t long_file_replays = 100;
  const bool in_place = isatty(STDERR_FILENO) != 0;
  const std::size_t steps = in_place ? 100 : 10;
  if (total < long_file_replays || done * steps / total == (done - 1) * steps / total) return;
  std::cerr << fmt::format("played {} of {} replays{}", done, total,
                           in_place && done < total ? '\r' : '\n');
}

void add_voided_runs(std::vector<Ruling>& rulings, const Entrant& entrant, const Terms& terms) {
  for (const Attempt& attempt : entrant.attempts) {
    if (attempt.progress != Progress::played) continue;
    if (!attempt.voided && entrant.status == Status::in) continue;
    const Voiding voiding = attempt.voided.value_or(Voiding{Authority::organiser, entrant.reason});
    rulings.push_back({"voided", &entrant,
                       fmt::format("run {} ({}, attempt {}, score {}) was voided by the {}",
                                   quote(attempt.run), terms.games[attempt.game].game,
                                   attempt.number, attempt.outcome.score, word_for(voiding.by)),
                       attempt.run, voiding.reason});
  }
}

std::vector<Ruling> rulings_in(const Audited& audited) {
  const Terms& terms = audited.head.terms;
  std::vector<Ruling> rulings;
  for (const Entrant& entrant : audited.entrants) {
    if (entrant.status != Status::in) {
      const std::string status = word_for(entrant.status);
      rulings.push_back({status, &entrant, "was " + status, std::nullopt, entrant.reason});
    }
    add_voided_runs(rulings, entrant, terms);
    for (std::size_t game = 0; game < entrant.granted.size(); ++game) {
      if (entrant.granted[game] == 0) continue;
      rulings.push_back({"granted", &entrant,
                         fmt::format("was granted {} more at {}", entrant.granted[game],
                                     terms.games[game].game)});
    }
    if (const auto lost =
            std::ranges::count(entrant.attempts, Progress::lost, &Attempt::progress)) {
      rulings.push_back(
          {"lost", &entrant, fmt::format("has no run for {} of their attempts", lost)});
    }
  }
  return rulings;
}

void print_report(const Audited& audited) {
  const ExportHead& head = audited.head;
  fmt::print("valid: {}: entrants {}, replays {}", quote(head.name), audited.entrants.size(),
             audited.replays);
  if (head.terms.head_to_head()) fmt::print(", rounds {} of {}", head.rounds_played, head.rounds);
  fmt::print("{}\ncommitment {}\n", head.cancelled ? "; it was cancelled" : "", head.commitment);

  constexpr std::size_t podium = 3;
  for (std::size_t i = 0; i < std::min(podium, audited.standings.size()) && !head.cancelled; ++i) {
    const Placing& line = audited.standings[i];
    fmt::print("{}. {}, score {}\n", i + 1, quote(audited.entrants[line.entrant].name), line.score);
  }
  const std::vector<Ruling> rulings = rulings_in(audited);
  if (rulings.empty()) fmt::print("No run was voided, and no attempt was granted or lost.\n");
  for (const Ruling& ruling : rulings) {
    fmt::print("note: {}: {}{}\n", quote(ruling.entrant->name), ruling.told,
               ruling.reason.empty() ? "" : ": " + JsonWriter().value(ruling.reason).take());
  }
}

std::string json_report(const Audited& audited) {
  const ExportHead& head = audited.head;
  JsonWriter json;
  json.begin_object().field("valid", true).field("name", head.name);
  json.field("cancelled", head.cancelled).field("commitment", head.commitment);
  json.field("entrants", audited.entrants.size()).field("replays", audited.replays);
  json.field("rounds_played", head.rounds_played).key("notes").begin_array();
  for (const Ruling& ruling : rulings_in(audited)) {
    write_entrant_name(json.begin_object().field("kind", ruling.kind).key("player"),
                       *ruling.entrant);
    json.field("run", ruling.run).field("reason", ruling.reason).field("detail", ruling.told);
    json.end_object();
  }
  return json.end_array().end_object().take();
}

}  // namespace

Done audit(const Catalogue& catalogue, const std::string& path, bool as_json) {
  const Result<std::string> bytes = read_file(path, 2 * limits::tournament_export_bytes);
  const Result<Audited> audited =
      bytes ? tickproof::audit(catalogue, *bytes, show_progress) : bytes.error();
  if (audited) {
    if (as_json) {
      fmt::print("{}\n", json_report(*audited));
    } else {
      print_report(*audited);
    }
    return Exit::success;
  }

  const auto& [code, detail] = audited.error();
  if (as_json) {
    JsonWriter json;
    json.begin_object().field("valid", false).field("code", code).field("detail", detail);
    fmt::print("{}\n", json.end_object().take());
  } else {
    fmt::print("refused ({}): {}\n", code, detail);
  }
  return Flaw{audited.error()}.unreadable() ? Exit::unusable : Exit::failed;
}

}  // namespace tickproof::cli
