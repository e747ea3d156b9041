#include "server/store/postgres_url.hpp"

#include <postgresql/libpq-fe.h>

#include <algorithm>
#include <memory>

namespace tickproof {
namespace {

using Options = std::unique_ptr<PQconninfoOption, decltype(&PQconninfoFree)>;

Failure malformed(const std::string& why) {
  return {"bad_usage", why + "; a URL is postgres://USER:PASSWORD@HOST:PORT/DATABASE"};
}

std::string value_of(const Options& options, std::string_view key) {
  for (const PQconninfoOption* option = options.get(); option->keyword != nullptr; ++option) {
    if (option->keyword == key && option->val != nullptr) return option->val;
  }
  return {};
}

}  // namespace

bool is_database_url(std::string_view text) {
  // USER:PASSWORD@HOST, with the scheme forgotten.
  const std::size_t colon = text.find(':');
  if (colon < text.find('/') && text.find('@', colon) != std::string_view::npos) return true;
  return text.find("://") != std::string_view::npos || text.starts_with("postgres:") ||
         text.starts_with("postgresql:") || text.find("password=") != std::string_view::npos;
}

Result<PostgresUrl> PostgresUrl::from_text(const std::string& text) {
  if (!text.starts_with("postgres://") && !text.starts_with("postgresql://")) {
    return malformed("must start with postgres://");
  }
  // libpq would take part of such a password for a host or a database, and name it in an error.
  const std::string_view rest = std::string_view(text).substr(text.find("//") + 2);
  const std::size_t at = rest.rfind('@');
  if (at != std::string_view::npos && rest.find_first_of("@/?") != at) {
    return malformed("has an @, / or ? out of place (in a password they are %40, %2F and %3F)");
  }
  const Options options(PQconninfoParse(text.c_str(), nullptr), &PQconninfoFree);
  if (!options) {
    return malformed("has an unknown parameter, or a % or a space that is not written %25 or %20");
  }
  const std::string port = value_of(options, "port");
  if (!std::ranges::all_of(port, [](char c) { return c == ',' || (c >= '0' && c <= '9'); })) {
    return malformed("has a port that is no number");
  }
  const std::string user = value_of(options, "user");
  PostgresUrl url;
  url.text_ = text;
  url.shown_ = "postgres://" + user + (user.empty() ? "" : "@") + value_of(options, "host") +
               (port.empty() ? "" : ":") + port + "/" + value_of(options, "dbname");
  return url;
}

}  // namespace tickproof
