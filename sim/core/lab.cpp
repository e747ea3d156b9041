#include "sim/core/lab.hpp"

#include <algorithm>

#include "sim/core/fields.hpp"

namespace tickproof {

int Experiment::option(std::string_view name) const {
  const LabOption& known = *std::ranges::find(spec.game->lab->options, name, &LabOption::name);
  Fields fields(request, "the request", "bad_request");
  return static_cast<int>(fields.optional_integer(name, known.range).value_or(known.fallback));
}

Result<Findings> run_lab(const Experiment& experiment) {
  const Descriptor& game = *experiment.spec.game;
  if (game.lab == nullptr) return Failure{"no_lab", std::string(game.id) + " has no lab"};
  Fields fields(experiment.request, "the request", "bad_request");
  for (const LabOption& option : game.lab->options) {
    fields.optional_integer(option.name, option.range);
  }
  if (fields.failed()) return fields.failure();
  return game.lab->run(experiment);
}

std::string decimal(std::int64_t value, std::size_t places) {
  std::string digits = std::to_string(value);
  if (digits.size() <= places) digits.insert(0, places + 1 - digits.size(), '0');
  return digits.insert(digits.size() - places, ".");
}

}  // namespace tickproof
