#include "server/cli/serve_flags.hpp"

#include <CLI/CLI.hpp>

#include "server/base/whole_number.hpp"
#include "server/cli/config_file.hpp"
#include "server/cli/environment.hpp"
#include "server/store/postgres_url.hpp"
#include "sim/core/fields.hpp"
#include "sim/core/json_writer.hpp"

namespace tickproof::cli {
namespace {

/// CLI11's own range check takes octal and hex, and misreports text that is no number.
CLI::Validator whole_number_in(Range range) {
  const auto check = [range](std::string& text) {
    const auto number = whole_number(text);
    if (!number || !range.contains(*number)) {
      return "must be " + tickproof::describe(range) + ", not " + quote(text);
    }
    text = std::to_string(*number);
    return std::string();
  };
  return {check, ""};
}

/// Makes the option a list: it may be repeated, and spaces may follow its commas.
void as_list(CLI::Option* option) {
  option->delimiter(',')->allow_extra_args(false)->transform(
      [](const std::string& item) { return CLI::detail::trim_copy(item); });
}

/// Secrets have no flags, since anyone on the machine can read a command line.
struct Secret {
  const char* key;
  const char* variable;
  std::optional<std::string> ServerOptions::* value;
};

constexpr std::array secrets{
    Secret{"admin-token", "TICKPROOF_ADMIN_TOKEN", &ServerOptions::admin_token},
    Secret{"metrics-token", "TICKPROOF_METRICS_TOKEN", &ServerOptions::metrics_token},
};

CLI::Option* option_for(CLI::App& command, const std::string& key) {
  return key == "config" || key == "help" ? nullptr : command.get_option_no_throw("--" + key);
}

std::string unknown_key(CLI::App& command, const std::string& key) {
  std::string known;
  for (const CLI::Option* option : command.get_options()) {
    const std::string& name = option->get_lnames().front();
    if (option_for(command, name) != nullptr) known += name + ", ";
  }
  return "there is no key " + quote(key) + "; choose from " + known + "admin-token, metrics-token";
}

/// Gives the mistake, if there is one.
std::optional<std::string> take_setting(CLI::App& command, ServeFlags& flags,
                                        const std::string& key, const std::string& value) {
  for (const Secret& secret : secrets) {
    if (key != secret.key) continue;
    std::optional<std::string>& token = flags.server.*secret.value;
    if (token || value.empty()) return std::nullopt;
    token = value;
    flags.from_config.emplace(secret.variable, key);
    return std::nullopt;
  }
  CLI::Option* option = option_for(command, key);
  if (option == nullptr) return unknown_key(command, key);
  if (option->count() > 0) return std::nullopt;
  if (value.empty()) return key + " has no value; give it one, or take the line out";
  flags.from_config.emplace("--" + key, key);
  try {
    option->add_result(value)->run_callback();
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    if (option->get_expected_max() == 0) return key + " must be true or false";
    if (is_database_url(value)) return key + " cannot be a URL";
    return CLI::detail::find_and_replace(error.what(), "--" + key, key);
  }
}

}  // namespace

void add_content_flag(CLI::App& command, OfferFlags& offer) {
  command
      .add_option(
          "--content", offer.content,
          "A folder of games in JavaScript, and of GAME.json files that change a game's offer")
      ->type_name("FOLDER")
      ->envname("TICKPROOF_CONTENT");
}

void add_serve_flags(CLI::App& command, ServeFlags& flags, OfferFlags& offer) {
  const auto option = [&](const std::string& name, const std::string& kind,
                          const std::string& variable, auto& value, const std::string& about) {
    return command.add_option(name, value, about)
        ->type_name(kind)
        ->envname("TICKPROOF_" + variable);
  };
  ServerOptions& server = flags.server;
  option("--config", "FILE", "CONFIG", flags.config,
         "A file of `key = value`, with these flags as keys");
  option("--host", "ADDRESS", "HOST", server.host, "Where to listen")->capture_default_str();
  command.add_flag("--lan", flags.lan, "Serve the local network, and print the address to open")
      ->envname("TICKPROOF_LAN");
  option("--public-url", "URL", "PUBLIC_URL", server.public_url,
         "The address in links and QR codes");
  option("--port", "N", "PORT", server.port, "The port; 0 picks a free one")
      ->transform(whole_number_in({0, 65535}))
      ->capture_default_str();
  option("--db", "FILE|URL", "DB", flags.database,
         "An SQLite file, made if it is missing, or postgres://...")
      ->capture_default_str();
  option("--threads", "N", "THREADS", server.threads, "Threads that run games and sockets")
      ->transform(whole_number_in({1, 256}))
      ->capture_default_str();
  option("--log-level", "LEVEL", "LOG_LEVEL", flags.log_level, "How much to log")
      ->check(CLI::IsMember({"debug", "info", "warn", "warning", "error", "off"}))
      ->capture_default_str();
  option("--log-format", "FORMAT", "LOG_FORMAT", flags.log_format, "How to log")
      ->check(CLI::IsMember({"text", "json"}))
      ->capture_default_str();
  as_list(option("--games", "IDS", "GAMES", offer.games, "Offer only these, in this order"));
  add_content_flag(command, offer);
  command.add_flag("--reload", flags.reload, "Take up each edit in the --content folder")
      ->envname("TICKPROOF_RELOAD");
  option("--client-dir", "FOLDER", "CLIENT_DIR", server.client_folder,
         "Serve the web client from this folder, to work on it with no rebuild");
  as_list(option("--allow-origin", "URL", "ALLOW_ORIGIN", flags.origins,
                 "Another site whose pages may use the API, or *; may be repeated"));
  as_list(
      option("--trust-proxy", "ADDRESS", "TRUST_PROXY", flags.proxies,
             "A proxy, or a network of them, whose X-Forwarded-For is believed; may be repeated"));
  option("--max-connections", "N", "MAX_CONNECTIONS", server.connections,
         "How many may be open at once")
      ->transform(whole_number_in({1, 10'000'000}))
      ->capture_default_str();
  option("--keep-unranked", "DAYS", "KEEP_UNRANKED", server.unranked_kept_days,
         "How long runs on no board are kept; 0 keeps them for good")
      ->transform(whole_number_in({0, 36'500}))
      ->capture_default_str();
  command.add_flag("--public-metrics", server.public_metrics, "Let anybody read /metrics")
      ->envname("TICKPROOF_PUBLIC_METRICS");
  command
      .add_flag("--no-rate-limits", flags.no_rate_limits, "Lift the rate limits, for load tests")
      ->envname("TICKPROOF_NO_RATE_LIMITS");
}

std::optional<Failure> finish_serve_flags(CLI::App& command, ServeFlags& flags) {
  for (const Secret& secret : secrets) flags.server.*secret.value = environment(secret.variable);
  if (!flags.config) return std::nullopt;
  const std::string path = *flags.config;
  const Result<Settings> settings = read_config_file(path);
  if (!settings) return settings.error();
  const bool host_is_given = command.count("--host") > 0;
  for (const auto& [key, value] : *settings) {
    if (key == "lan" && host_is_given) continue;
    if (const auto mistake = take_setting(command, flags, key, value)) {
      return Failure{"bad_usage", path + ": " + *mistake};
    }
  }
  return std::nullopt;
}

bool holds_secret(std::string_view variable) {
  return std::ranges::count(secrets, variable, &Secret::variable) > 0;
}

std::optional<Failure> take_database_from_config(CLI::App& command, ServeFlags& flags) {
  if (!flags.config) return std::nullopt;
  const Result<Settings> settings = read_config_file(*flags.config);
  if (!settings) return settings.error();
  for (const auto& [key, value] : *settings) {
    if (key == "db" && command.count("--db") == 0) flags.database = value;
  }
  return std::nullopt;
}

Failure blaming_config(const ServeFlags& flags, Failure failure) {
  for (const auto& [name, key] : flags.from_config) {
    if (failure.detail.find(name + " ") == std::string::npos) continue;
    failure.detail = flags.config.value_or("") + ", at " + key + ": " + failure.detail;
    break;
  }
  return failure;
}

}  // namespace tickproof::cli
