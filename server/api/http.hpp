#pragma once

#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "replays/flaw.hpp"

/// HTTP as plain values, so that only `server/net/` needs Beast.
namespace tickproof {

struct HttpRequest {
  std::string method;
  /// The path and the query, as they were sent.
  std::string target;
  std::string authorization;
  std::string if_none_match;
  std::string body;
  /// The client's IP address.
  std::string address;
  std::string origin;
  std::string host;
  std::string accept_encoding;
  /// The request has a header that proxies add, whether or not the proxy is trusted.
  bool is_forwarded = false;
  std::string idempotency_key;
};

struct HttpResponse {
  int status = 200;
  std::string content_type;
  std::string body;
  /// No value here may hold a user's text.
  std::vector<std::pair<std::string, std::string>> headers;
  /// The body is the same for every request, so it is worth compressing once.
  bool is_fixed = false;
  /// If this is set, the other members are ignored, and a query worker calls it for the real
  /// response. So a simulation worker need not wait for the disk.
  std::function<HttpResponse()> rest;
  /// If this is set, a solver's worker calls `rest`, since it may take seconds.
  bool rest_is_slow = false;
};

HttpResponse json_response(std::string body, int status = 200);
HttpResponse fixed_json_response(std::string body);
/// The status follows from the failure's code.
HttpResponse problem_response(const Failure& failure);
/// A problem that also says where in a replay it lies, or in which field of the request.
HttpResponse flaw_response(const Flaw& flaw, std::string_view field = {});
HttpResponse rate_limited_response(Millis wait);
HttpResponse no_content();
/// The file's name must not be a user's text.
HttpResponse as_download(HttpResponse response, const std::string& file_name);

}  // namespace tickproof
