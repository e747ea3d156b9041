#pragma once

#include <map>
#include <mutex>

#include "server/api/http.hpp"
#include "sim/core/digest.hpp"

namespace tickproof {

std::string gzip(std::string text);

/// Whether an `Accept-Encoding` header names gzip, with a weight above 0.
bool accepts_gzip(std::string_view header);

/// Gzips large bodies as they go out, and those that are the same for everyone once each.
/// Any thread may use it.
class Compressor {
 public:
  void encode(HttpResponse& response, bool as_gzip);

 private:
  std::mutex mutex_;
  std::map<Digest, std::string> compressed_;
};

}  // namespace tickproof
