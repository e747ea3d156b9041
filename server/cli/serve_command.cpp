#include <spdlog/async.h>
#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>
#include <sys/resource.h>

#include <algorithm>
#include <csignal>
#include <filesystem>
#include <iostream>

#include "server/cli/commands.hpp"
#include "server/cli/stop_watchdog.hpp"
#include "server/files.hpp"
#include "server/net/http_client.hpp"
#include "server/store/database_lock.hpp"
#include "server/store/sqlite_store.hpp"
#include "sim/core/limits.hpp"

namespace tickproof::cli {
namespace {

/// Threads inherit the mask, so with this done first only `sigwait` ever sees these signals.
sigset_t block_stop_signals() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  // A closed terminal stops the server too, unless it was started under nohup.
  struct sigaction on_hangup{};
  sigaction(SIGHUP, nullptr, &on_hangup);
  if (on_hangup.sa_handler != SIG_IGN) sigaddset(&signals, SIGHUP);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  return signals;
}

/// Lines are queued, and dropped if the queue is full, so that a slow reader never delays a tick.
void log_to_stderr(const std::string& level) {
  const auto logger = spdlog::create_async_nb<spdlog::sinks::stderr_color_sink_mt>("tickproof");
  logger->set_pattern("%Y-%m-%dT%H:%M:%S.%eZ %^%l%$ %v", spdlog::pattern_time_type::utc);
  logger->set_level(spdlog::level::from_str(level));
  spdlog::set_default_logger(logger);
}

/// Every player is a socket, and the usual soft limit of 1,024 is less than a school. Gives
/// how many connections there is room for.
std::size_t allow_many_sockets() {
  rlimit files{};
  if (getrlimit(RLIMIT_NOFILE, &files) != 0) return limits::connections;
  const rlimit raised{files.rlim_max, files.rlim_max};
  if (setrlimit(RLIMIT_NOFILE, &raised) == 0) files = raised;
  return files.rlim_cur - std::min(limits::spare_files, files.rlim_cur / 2);
}

std::optional<std::string> mistake_in(const ServeFlags& flags) {
  if (flags.server.host.empty()) return "--host must be an address, such as 127.0.0.1 or 0.0.0.0";
  if (flags.database.empty()) return "--db must be the path of an SQLite file";
  // The URL is not shown, since it may hold a password.
  if (flags.database.find("://") != std::string::npos) {
    return "--db must be the path of an SQLite file; this release supports no database server";
  }
  const std::string admin_token = flags.server.admin_token.value_or("");
  if (std::ranges::any_of(admin_token, [](unsigned char c) { return c <= ' ' || c > '~'; })) {
    return "TICKPROOF_ADMIN_TOKEN goes in an HTTP header, so it must be ASCII with no spaces";
  }
  const auto& folder = flags.server.client_folder;
  if (folder && !read_file(*folder + "/index.html", limits::replay_bytes)) {
    return "--client-dir must be a folder with an index.html, and " + quote(*folder) + " is not";
  }
  return std::nullopt;
}

Result<std::string> public_url_in(const std::string& text) {
  constexpr std::size_t longest = 300;
  const Result<Remote> remote = Remote::at(text);
  // The client's pages and API calls all start from the root.
  if (remote && remote->prefix.empty() && text.size() <= longest &&
      text.find("://") != std::string::npos && text.find('#') == std::string::npos) {
    return remote->url;
  }
  return Failure{"bad_usage",
                 "--public-url or TICKPROOF_PUBLIC_URL must be an "
                 "address with no path, such as https://arcade.example.org"};
}

/// Spaces may follow the commas of a list.
std::vector<std::string> trimmed(std::vector<std::string> items) {
  for (std::string& item : items) {
    item.erase(0, item.find_first_not_of(' ')).erase(item.find_last_not_of(' ') + 1);
  }
  return items;
}

std::optional<Failure> settle(ServeFlags& flags) {
  if (const auto mistake = mistake_in(flags)) return Failure{"bad_usage", *mistake};
  if (flags.lan) flags.server.host = "0.0.0.0";
  if (auto& address = flags.server.public_url) {
    const Result<std::string> url = public_url_in(*address);
    if (!url) return url.error();
    address = *url;
  }
  const Result<Origins> origins = Origins::allowing(trimmed(flags.origins));
  if (!origins) return origins.error();
  flags.server.origins = *origins;
  const Result<Proxies> proxies = Proxies::named(trimmed(flags.proxies));
  if (!proxies) return proxies.error();
  flags.server.proxies = *proxies;
  return std::nullopt;
}

}  // namespace

Done serve(const Catalogue& catalogue, ServeFlags flags) {
  if (auto mistake = settle(flags)) return *mistake;
  const sigset_t stop_signals = block_stop_signals();
  static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
  // A file that may grow no more is then an error like a full disk, and not the end.
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
  log_to_stderr(flags.log_level);
  flags.server.connections = std::min(flags.server.connections, allow_many_sockets());

  StopWatchdog watchdog;
  SystemEntropy entropy;
  const DatabaseLock lock(flags.database);
  const auto store = open_sqlite_store(flags.database);
  Server server(flags.server, catalogue, *store, entropy);
  spdlog::info("tickproof " TICKPROOF_VERSION " is storing runs in {}",
               flags.database == ":memory:" ? "memory only"
                                            : std::filesystem::absolute(flags.database).string());
  if (!flags.server.rate_limits) spdlog::warn("rate limits are off");
  std::cout << "listening on " << server.url() << '\n';
  if (const auto url = flags.server.public_url ? flags.server.public_url : server.network_url()) {
    std::cout << "others can open " << *url << '\n';
  } else if (flags.lan) {
    spdlog::warn("this machine is on no network, so nobody else can reach it");
  }
  std::cout << std::flush;

  int received = 0;
  sigwait(&stop_signals, &received);
  spdlog::info("stopping");
  watchdog.start();
  if (server.save()) {
    watchdog.exit = Exit::success;
  } else {
    spdlog::error("could not save the runs under way; they go back to what the journal has");
  }
  return watchdog.exit.load();
}

}  // namespace tickproof::cli
