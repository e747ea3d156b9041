#pragma once

#include <string>
#include <utility>
#include <vector>

#include "sim/core/result.hpp"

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
};

struct HttpResponse {
  int status = 200;
  std::string content_type;
  std::string body;
  /// No value here may hold a user's text.
  std::vector<std::pair<std::string, std::string>> headers;
};

HttpResponse json_response(std::string body, int status = 200);
/// The status follows from the failure's code.
HttpResponse problem_response(const Failure& failure);

}  // namespace tickproof
