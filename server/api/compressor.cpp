#include "server/api/compressor.hpp"

#include <zlib.h>

#include <algorithm>
#include <cctype>

namespace tickproof {
namespace {

/// This is more files than the binary holds. Only a client that is edited on disk gets past it.
constexpr std::size_t most_bodies = 2048;

}  // namespace

std::string gzip(std::string text) {
  constexpr int gzip_wrapper = 16;
  z_stream stream{};
  if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, MAX_WBITS + gzip_wrapper,
                   MAX_MEM_LEVEL, Z_DEFAULT_STRATEGY) != Z_OK) {
    throw std::bad_alloc();
  }
  // With room for the worst case, one call does it all.
  std::string packed(deflateBound(&stream, text.size()), '\0');
  stream.next_in = reinterpret_cast<Bytef*>(text.data());
  stream.avail_in = static_cast<uInt>(text.size());
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = static_cast<uInt>(packed.size());
  deflate(&stream, Z_FINISH);
  deflateEnd(&stream);
  return packed.substr(0, stream.total_out);
}

bool accepts_gzip(std::string_view header) {
  std::string codings = ",";
  for (const char sent : header) {
    const auto letter = static_cast<unsigned char>(sent);
    if (std::isspace(letter) == 0) codings += static_cast<char>(std::tolower(letter));
  }
  codings += ',';
  if (codings.find(",gzip,") != std::string::npos) return true;
  const std::size_t weighted = codings.find(",gzip;q=");
  return weighted != std::string::npos &&
         codings.find_first_of("123456789", weighted) < codings.find(',', weighted + 1);
}

void Compressor::encode(HttpResponse& response, bool as_gzip) {
  response.headers.emplace_back("Vary", "Accept-Encoding");
  if (!as_gzip || response.body.empty()) return;
  const Digest digest = digest_of_text(response.body);
  std::unique_lock lock(mutex_);
  if (const auto known = compressed_.find(digest); known != compressed_.end()) {
    response.body = known->second;
  } else {
    // Tick threads wait on the lock, so it is not held while compressing.
    lock.unlock();
    response.body = gzip(std::move(response.body));
    lock.lock();
    if (compressed_.size() >= most_bodies) compressed_.clear();
    compressed_.emplace(digest, response.body);
  }
  response.headers.emplace_back("Content-Encoding", "gzip");
}

}  // namespace tickproof
