#include "server/cli/logging.hpp"

#include <spdlog/async.h>
#include <spdlog/pattern_formatter.h>
#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>

#include "replays/wall_time.hpp"
#include "server/base/log.hpp"
#include "sim/core/json_writer.hpp"

namespace tickproof::cli {
namespace {

LogEvent::Parts parts_of(const spdlog::details::log_msg& entry) {
  return LogEvent::split({entry.payload.data(), entry.payload.size()}, entry.source);
}

class TextLines final : public spdlog::formatter {
 public:
  void format(const spdlog::details::log_msg& entry, spdlog::memory_buf_t& line) override {
    spdlog::details::log_msg bare = entry;
    bare.payload = parts_of(entry).sentence;
    pattern_.format(bare, line);
    entry.color_range_start = bare.color_range_start;
    entry.color_range_end = bare.color_range_end;
  }

  [[nodiscard]] std::unique_ptr<formatter> clone() const override {
    return std::make_unique<TextLines>();
  }

 private:
  spdlog::pattern_formatter pattern_{"%Y-%m-%dT%H:%M:%S.%eZ %^%l%$ %v",
                                     spdlog::pattern_time_type::utc};
};

class JsonLines final : public spdlog::formatter {
 public:
  void format(const spdlog::details::log_msg& entry, spdlog::memory_buf_t& line) override {
    const auto since_epoch =
        std::chrono::duration_cast<std::chrono::milliseconds>(entry.time.time_since_epoch());
    const auto level = spdlog::level::to_string_view(entry.level);
    JsonWriter json;
    json.begin_object().field("time", rfc3339(since_epoch.count()));
    json.field("level", std::string_view(level.data(), level.size()));
    const auto [sentence, fields] = parts_of(entry);
    json.field("message", sentence);
    if (!fields.empty()) json.raw(fields);
    line.append(json.end_object().take() + '\n');
  }

  [[nodiscard]] std::unique_ptr<formatter> clone() const override {
    return std::make_unique<JsonLines>();
  }
};

}  // namespace

void log_to_stderr(const std::string& level, const std::string& format) {
  const auto logger = spdlog::create_async_nb<spdlog::sinks::stderr_color_sink_mt>("tickproof");
  if (format == "json") {
    logger->set_formatter(std::make_unique<JsonLines>());
  } else {
    logger->set_formatter(std::make_unique<TextLines>());
  }
  logger->set_level(spdlog::level::from_str(level));
  spdlog::set_default_logger(logger);
}

}  // namespace tickproof::cli
