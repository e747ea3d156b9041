#include <spdlog/spdlog.h>
#include <sys/resource.h>

#include <algorithm>
#include <csignal>
#include <filesystem>
#include <iostream>

#include "server/base/files.hpp"
#include "server/base/limits.hpp"
#include "server/cli/commands.hpp"
#include "server/cli/http_client.hpp"
#include "server/cli/logging.hpp"
#include "server/cli/script_folders.hpp"
#include "server/cli/stop_watchdog.hpp"
#include "server/store/database_lock.hpp"
#include "server/store/postgres_store.hpp"
#include "server/store/sqlite_store.hpp"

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
  if (flags.database.empty())
    return "--db must be the path of an SQLite file, or a postgres:// URL";
  const auto fits_no_header = [](const std::optional<std::string>& token) {
    return std::ranges::any_of(token.value_or(""),
                               [](unsigned char c) { return c <= ' ' || c > '~'; });
  };
  const std::string why = " goes in an HTTP header, so it must be ASCII with no spaces";
  if (fits_no_header(flags.server.admin_token)) return "TICKPROOF_ADMIN_TOKEN" + why;
  if (fits_no_header(flags.server.metrics_token)) return "TICKPROOF_METRICS_TOKEN" + why;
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

std::optional<Failure> settle(ServeFlags& flags) {
  if (const auto mistake = mistake_in(flags)) return Failure{"bad_usage", *mistake};
  flags.server.rate_limits = !flags.no_rate_limits;
  if (flags.lan) flags.server.host = "0.0.0.0";
  if (auto& address = flags.server.public_url) {
    const Result<std::string> url = public_url_in(*address);
    if (!url) return url.error();
    address = *url;
  }
  const Result<Origins> origins = Origins::allowing(flags.origins);
  if (!origins) return origins.error();
  flags.server.origins = *origins;
  const Result<Proxies> proxies = Proxies::named(flags.proxies);
  if (!proxies) return proxies.error();
  flags.server.proxies = *proxies;
  return std::nullopt;
}

std::string name_of_file(const std::string& path) {
  return path == ":memory:" ? "memory only" : std::filesystem::absolute(path).string();
}

void warn_of_settings(const ServeFlags& flags) {
  if (!flags.server.rate_limits) spdlog::warn("rate limits are off");
  constexpr std::size_t safe_token_bytes = 12;
  if (const auto& token = flags.server.admin_token; token && token->size() < safe_token_bytes) {
    spdlog::warn(
        "the admin token is short enough to guess; `openssl rand -hex 32` makes a good one");
  }
  // An unknown variable is no error, since an orchestrator may set some for a service of this name.
  for (const std::string& name : flags.unknown_variables) {
    spdlog::warn("{} is set, but is no setting; see `tickproof serve --help`", quote(name));
  }
}

/// Waits for a stop signal, and gives nothing, or for an edit that loads, and gives its games.
std::optional<Catalogue> await_stop_or_edit(const sigset_t& stop_signals,
                                            const std::optional<Reloading>& reloading,
                                            std::string& stamp) {
  int received = 0;
  if (!reloading) sigwait(&stop_signals, &received);
  const timespec interval{.tv_nsec = 200'000'000};
  for (std::string seen = stamp;
       reloading && sigtimedwait(&stop_signals, nullptr, &interval) < 0;) {
    // An editor may save in several steps, so the files must have been still for one interval.
    const std::string before = std::exchange(seen, stamp_of_content(reloading->folder));
    if (seen != before || seen == stamp) continue;
    stamp = seen;
    Result<Catalogue> edited = reloading->load();
    if (edited) return std::move(*edited);
    spdlog::error("the edit does not load, so the last version stays: {}", edited.error().detail);
  }
  return std::nullopt;
}

Exit serve_until_stopped(Catalogue catalogue, ServeFlags flags,
                         const std::optional<Reloading>& reloading,
                         const std::optional<PostgresUrl>& shared, const sigset_t& stop_signals) {
  StopWatchdog watchdog;
  SystemEntropy entropy;
  const auto lock = shared ? nullptr : std::make_unique<DatabaseLock>(flags.database);
  const auto store = shared ? open_postgres_store(*shared) : open_sqlite_store(flags.database);
  std::string stamp = reloading ? stamp_of_content(reloading->folder) : "";
  auto server = std::make_unique<Server>(flags.server, catalogue, *store, entropy);

  spdlog::info("tickproof " TICKPROOF_VERSION " is storing runs in {}",
               shared ? shared->shown() : name_of_file(flags.database));
  warn_of_settings(flags);
  std::cout << "listening on " << server->url() << '\n';
  if (const auto url = flags.server.public_url ? flags.server.public_url : server->network_url()) {
    std::cout << "others can open " << *url << '\n';
  } else if (flags.lan) {
    spdlog::warn("this machine is on no network, so nobody else can reach it");
  }
  std::cout << std::flush;

  // An edit is a restart, since every part of the server relies on its games not changing.
  flags.server.port = server->port();
  while (auto edited = await_stop_or_edit(stop_signals, reloading, stamp)) {
    server.reset();
    catalogue = std::move(*edited);
    server = std::make_unique<Server>(flags.server, catalogue, *store, entropy);
    const Descriptor& first = *catalogue.listings().front().game;
    spdlog::info("took up the edit; the first game is at {}/play/{}", server->url(), first.id);
  }
  spdlog::info("stopping");
  watchdog.start();
  if (server->save()) {
    watchdog.exit = Exit::success;
  } else {
    spdlog::error("could not save the runs under way; they go back to what the journal has");
  }
  return watchdog.exit.load();
}

}  // namespace

Done serve(const Catalogue& catalogue, ServeFlags flags,
           const std::optional<Reloading>& reloading) {
  if (flags.reload && !reloading)
    return Failure{"bad_usage", "--reload needs --content, the folder to watch"};
  if (auto mistake = settle(flags)) return *mistake;
  std::optional<PostgresUrl> shared;
  if (is_database_url(flags.database)) {
    const Result<PostgresUrl> url = PostgresUrl::from_text(flags.database);
    if (!url) return Failure{"bad_usage", "--db " + url.error().detail};
    shared = *url;
  }
  const sigset_t stop_signals = block_stop_signals();
  static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
  // A file that may grow no more is then an error like a full disk, and not the end.
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
  log_to_stderr(flags.log_level, flags.log_format);
  flags.server.connections = std::min(flags.server.connections, allow_many_sockets());

  try {
    return serve_until_stopped(catalogue, flags, reloading, shared, stop_signals);
  } catch (const std::runtime_error& error) {
    if (flags.log_format != "json" || flags.log_level == "off") throw;
    spdlog::error("{}", error.what());
    return Exit::failed;
  }
}

}  // namespace tickproof::cli
