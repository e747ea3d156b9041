#pragma once

#include <spdlog/common.h>
#include <string>
#include <string_view>

#include "sim/core/json_writer.hpp"

namespace tickproof {

/// A line of the log with fields for programs. The text format shows only its sentence, and the
/// JSON format adds `event` and the fields:
///
///     LogEvent("run_stored").with("run", id).info("run " + id + " stored");
class LogEvent {
 public:
  explicit LogEvent(std::string_view event) { fields_.field("event", event); }

  template <class Value>
  LogEvent& with(std::string_view name, const Value& value) {
    fields_.field(name, value);
    return *this;
  }

  void debug(const std::string& sentence) { write(spdlog::level::debug, sentence); }
  void info(const std::string& sentence) { write(spdlog::level::info, sentence); }
  void warn(const std::string& sentence) { write(spdlog::level::warn, sentence); }
  void error(const std::string& sentence) { write(spdlog::level::err, sentence); }

  /// What a formatter needs of a line.
  struct Parts {
    std::string_view sentence;
    /// Members of a JSON object, with no braces. Empty for a line that no `LogEvent` wrote.
    std::string_view fields;
  };
  static Parts split(std::string_view payload, const spdlog::source_loc& source);

 private:
  void write(spdlog::level::level_enum level, const std::string& sentence);

  JsonWriter fields_;
};

}  // namespace tickproof
