#include "server/api/origins.hpp"

#include <algorithm>
#include <boost/url/parse.hpp>
#include <cctype>

#include "sim/core/json_writer.hpp"

namespace tickproof {
namespace {

/// As browsers spell it: in lower case, and without the scheme's own port.
std::optional<std::string> origin_in(std::string text) {
  for (char& letter : text) letter = static_cast<char>(std::tolower(letter & 0xFF));
  if (text.ends_with('/')) text.pop_back();
  const auto url = boost::urls::parse_uri(text);
  if (!url || url->encoded_host().empty() || text.find_first_of("*@?#") != std::string::npos ||
      !url->encoded_path().empty()) {
    return std::nullopt;
  }
  const bool is_usual = (url->scheme() == "http" && url->port() == "80") ||
                        (url->scheme() == "https" && url->port() == "443");
  return is_usual ? text.substr(0, text.rfind(':')) : text;
}

Failure forbidden(const std::string& origin) {
  return {"forbidden_origin", "pages of " + quote(origin) +
                                  " may not use this server. Its operator can admit them with "
                                  "--allow-origin or, if that is its own address, --public-url"};
}

}  // namespace

Result<Origins> Origins::allowing(const std::vector<std::string>& origins) {
  Origins result;
  for (const std::string& text : origins) {
    if (text == "*") {
      result.all_ = true;
    } else if (const auto origin = origin_in(text)) {
      result.allowed_.push_back(*origin);
    } else {
      return Failure{"bad_usage",
                     "--allow-origin or TICKPROOF_ALLOW_ORIGIN must be * or an address with no "
                     "path, such as https://example.org, not " +
                         quote(text)};
    }
  }
  return result;
}

std::optional<Failure> Origins::check_socket(const HttpRequest& request,
                                             const std::string& public_url) const {
  if (request.origin.empty() || grant_for(request.origin)) return std::nullopt;
  const auto origin = origin_in(request.origin);
  // Behind a proxy that ends TLS, the page's scheme is not the one that this server speaks.
  const bool is_own =
      origin && (origin == origin_in("http://" + request.host) ||
                 origin == origin_in("https://" + request.host) || origin == origin_in(public_url));
  return is_own ? std::nullopt : std::optional(forbidden(request.origin));
}

HttpResponse Origins::preflight(const std::string& origin) const {
  if (!grant_for(origin)) return problem_response(forbidden(origin));
  HttpResponse response = no_content();
  response.headers = {
      {"Access-Control-Allow-Methods", "GET, POST, PUT, PATCH, DELETE"},
      {"Access-Control-Allow-Headers", "Authorization, Content-Type, Idempotency-Key"},
      {"Access-Control-Max-Age", "7200"}};
  return response;
}

void Origins::share(const std::string& origin, HttpResponse& response) const {
  if (all_ || !allowed_.empty()) response.headers.emplace_back("Vary", "Origin");
  const auto grant = grant_for(origin);
  if (!grant) return;
  response.headers.emplace_back("Access-Control-Allow-Origin", *grant);
  response.headers.emplace_back("Access-Control-Expose-Headers",
                                "Retry-After, Link, Location, Content-Disposition");
}

std::optional<std::string> Origins::grant_for(const std::string& origin) const {
  if (origin.empty()) return std::nullopt;
  if (all_) return "*";
  const auto found = std::ranges::find(allowed_, origin);
  return found == allowed_.end() ? std::nullopt : std::optional(*found);
}

}  // namespace tickproof
