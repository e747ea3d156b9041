#include "server/base/log.hpp"

#include <spdlog/spdlog.h>

namespace tickproof {
namespace {

// spdlog carries only one text, so the fields follow the sentence in it. Such a line is marked by
// its source, which no user's text can imitate.
constexpr std::string_view source_of_events = "LogEvent";
constexpr char before_fields = '\x1f';

}  // namespace

LogEvent::Parts LogEvent::split(std::string_view payload, const spdlog::source_loc& source) {
  if (source.funcname == nullptr || source.funcname != source_of_events) return {payload, {}};
  const std::size_t at = payload.rfind(before_fields);
  return {payload.substr(0, at), payload.substr(at + 1)};
}

void LogEvent::write(spdlog::level::level_enum level, const std::string& sentence) {
  spdlog::log({"", 0, "LogEvent"}, level, "{}{}{}", sentence, before_fields, fields_.take());
}

}  // namespace tickproof
