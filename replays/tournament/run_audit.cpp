#include "replays/tournament/run_audit.hpp"

#include <nlohmann/json.hpp>

#include "replays/pace.hpp"
#include "replays/reader.hpp"
#include "replays/tournament/difference.hpp"
#include "replays/verifier.hpp"
#include "sim/core/json_writer.hpp"
#include "sim/core/rivals.hpp"

namespace tickproof {
namespace {

/// A bad replay inside a file that can be read is a finding, not an unreadable file.
Failure finding_in(const Flaw& flaw) {
  return {flaw.unreadable() ? "bad_replay" : flaw.failure.code, flaw.failure.detail};
}

/// Verifies the replay, after checking that it starts from the expected game, seed, config and
/// setup.
Result<Match> play_from(const RunSpec& expected, const Replay& replay) {
  const RunSpec& spec = replay.spec;
  if (spec.game->id != expected.game->id)
    return Failure{"wrong_game", "its replay is of another game"};
  if (spec.seed != expected.seed) {
    return Failure{"wrong_seed", "its replay's seed is not the one that the secret gives"};
  }
  if (spec.rules != expected.rules || spec.config.fingerprint() != expected.config.fingerprint()) {
    return Failure{"wrong_config", "its replay's rules or config are not the tournament's"};
  }
  if (spec.setup && expected.setup ? *spec.setup != *expected.setup
                                   : spec.setup != expected.setup) {
    return Failure{"wrong_config", "its replay's setup is not the one that the tournament gives"};
  }
  if (std::ranges::any_of(replay.inputs, [](const Input& input) { return input.seat != 0; })) {
    return Failure{"illegal_input", "its replay has an input for another seat"};
  }
  Verdict verdict = verify(replay);
  if (!verdict) return finding_in(verdict.error());
  return std::move(*verdict);
}

std::string spelled(const SeatOutcome& outcome) {
  return std::to_string(outcome.score) +
         (outcome.tiebreak.empty() ? "" : " " + JsonWriter().value(outcome.tiebreak).take()) +
         (outcome.ranked ? "" : ", unranked");
}

}  // namespace

RunAudit::RunAudit(const Catalogue& catalogue, const RunSpecs& run_specs,
                   std::span<const Entrant> entrants, const Bracket* bracket)
    : catalogue_(&catalogue), run_specs_(&run_specs), entrants_(entrants), bracket_(bracket) {}

std::optional<Failure> RunAudit::list_expected_runs() {
  for (int round = 1; bracket_ != nullptr && round <= bracket_->played(); ++round) {
    for (std::size_t table = 0; const Bout& bout : bracket_->round(round)) {
      ++table;
      if (bout.scores) expected_[duel_id(round, table)] = {.bout = &bout, .round = round};
    }
  }
  for (const Entrant& entrant : entrants_) {
    for (const Attempt& attempt : entrant.attempts) {
      if (attempt.progress != Progress::played) continue;
      if (!expected_.emplace(attempt.run, ExpectedRun{&entrant, &attempt}).second) {
        return Failure{"wrong_attempts", "two attempts claim the run " + quote(attempt.run)};
      }
    }
  }
  return std::nullopt;
}

std::optional<Failure> RunAudit::check(std::size_t index, const Json& item) {
  const std::string path = "runs[" + std::to_string(index) + "]";
  Fields fields(item, path, "damaged");
  const std::string id = fields.text("id");
  const Json* file = fields.require("replay");
  if (fields.failed()) return fields.failure();

  const auto listed = expected_.extract(id);
  if (listed.empty()) {
    return Failure{"extra_run", path + ", " + quote(id) +
                                    ", is there twice, or belongs to no attempt and no pairing"};
  }
  const ExpectedRun& expected = listed.mapped();
  const auto replay = read_parsed_replay(*catalogue_, *file);
  std::optional<Failure> failure;
  if (!replay) {
    failure = finding_in(replay.error());
  } else {
    failure = expected.bout != nullptr ? check_duel(expected, *replay)
                                       : check_attempt(expected, item, *replay);
  }
  if (failure) failure->detail = path + ", " + describe_run(id, expected) + ": " + failure->detail;
  return failure;
}

std::optional<Failure> RunAudit::check_none_missing() const {
  if (expected_.empty()) return std::nullopt;
  const auto& [id, expected] = *expected_.begin();
  return Failure{"missing_run", "the export lacks " + describe_run(id, expected)};
}

std::string RunAudit::describe_run(const std::string& id, const ExpectedRun& expected) {
  if (expected.bout != nullptr) return "the duel " + id;
  return "attempt " + std::to_string(expected.attempt->number) + " of " +
         quote(expected.entrant->name) + " (run " + quote(id) + ")";
}

std::optional<Failure> RunAudit::check_attempt(const ExpectedRun& expected, const Json& item,
                                               const Replay& replay) const {
  const Attempt& attempt = *expected.attempt;
  RunSpec spec = run_specs_->attempt(attempt.game, attempt.number, expected.entrant->id);
  if (const Rivals* rivals = spec.game->rivals) {
    const Result<JsonDocument> bots = rivals->draw(spec, {});
    if (!bots) return bots.error();
    spec.setup = *bots;
  }
  const Result<Match> match = play_from(spec, replay);
  if (!match) return match.error();

  if (const SeatOutcome played = match->position().outcome().front(); played != attempt.outcome) {
    return Failure{"wrong_score", "the attempt claims " + spelled(attempt.outcome) +
                                      ", but its inputs score " + spelled(played)};
  }
  const Terms& terms = run_specs_->terms();
  if (terms.pace_required && !is_paced(replay.end, attempt.finished_at - attempt.started_at)) {
    return Failure{"not_paced", "it was not handed in at the pace of its play"};
  }
  JsonWriter json;
  write_exported_run(json.begin_object(), terms, *expected.entrant, attempt,
                     dump_json(item["replay"].value("inputs", Json())));
  if (auto difference = first_difference("run", item, json.end_object().take())) {
    return Failure{"wrong_run", *difference};
  }
  return std::nullopt;
}

std::optional<Failure> RunAudit::check_duel(const ExpectedRun& expected,
                                            const Replay& replay) const {
  const Result<Duel> duel = bracket_->duel(expected.round, *expected.bout, entrants_);
  const Result<Match> match = duel ? play_from(duel->match.spec(), replay) : duel.error();
  if (!match) return match.error();
  if (match->position().end_reason() != EndReason::finished) {
    return Failure{"wrong_end", "its replay stops before the duel is over"};
  }
  return std::nullopt;
}

}  // namespace tickproof
