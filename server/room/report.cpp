#include "server/room/report.hpp"

#include "server/base/invariant.hpp"

namespace tickproof {

void Report::merge(Report later) {
  if (later.cursor.fencing_token < cursor.fencing_token) return;
  if (later.cursor.fencing_token == cursor.fencing_token) {
    invariant(later.first_input == cursor.inputs, "a run's reports leave no input out");
    invariant(later.cursor.t >= cursor.t, "journalled time never goes back");
    if (later.first_input == later.cursor.inputs) {
      later.new_inputs = std::move(new_inputs);
    } else if (first_input < cursor.inputs) {
      new_inputs.back() = ',';
      later.new_inputs = std::move(new_inputs.append(later.new_inputs, 1));
    }
    later.first_input = first_input;
  }
  *this = std::move(later);
}

}  // namespace tickproof
