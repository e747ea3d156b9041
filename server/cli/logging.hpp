#pragma once

#include <string>

namespace tickproof::cli {

/// Lines are queued, and dropped if the queue is full, so that a slow reader never delays a tick.
/// `format` is `text` or `json`.
void log_to_stderr(const std::string& level, const std::string& format);

}  // namespace tickproof::cli
