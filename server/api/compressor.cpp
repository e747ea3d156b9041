#include "server/api/compressor.hpp"

#include <zlib.h>

#include <algorithm>
#include <cctype>
#include <memory>

#include "server/base/limits.hpp"

namespace tickproof {
namespace {

/// This is more files than the binary holds. Only a client that is edited on disk gets past it.
constexpr std::size_t most_bodies = 2048;

/// One gzip stream.
class Deflater {
 public:
  explicit Deflater(int level) {
    constexpr int gzip_wrapper = 16;
    constexpr int usual_memory = 8;
    if (deflateInit2(&stream_, level, Z_DEFLATED, MAX_WBITS + gzip_wrapper, usual_memory,
                     Z_DEFAULT_STRATEGY) != Z_OK) {
      throw std::bad_alloc();
    }
  }
  Deflater(const Deflater&) = delete;
  Deflater& operator=(const Deflater&) = delete;
  ~Deflater() { deflateEnd(&stream_); }

  /// Gives the bytes for the next part of the text, which are never none.
  std::string add(std::string text, bool is_last) {
    constexpr std::size_t for_the_flush = 16;
    // With room for the worst case, one call does it all.
    std::string packed(deflateBound(&stream_, text.size()) + for_the_flush, '\0');
    stream_.next_in = reinterpret_cast<Bytef*>(text.data());
    stream_.avail_in = static_cast<uInt>(text.size());
    stream_.next_out = reinterpret_cast<Bytef*>(packed.data());
    stream_.avail_out = static_cast<uInt>(packed.size());
    deflate(&stream_, is_last ? Z_FINISH : Z_SYNC_FLUSH);
    return packed.substr(0, packed.size() - stream_.avail_out);
  }

 private:
  z_stream stream_{};
};

/// For a body that is made for one request, where time counts for more than size.
void gzip_quickly(HttpResponse& response) {
  auto deflater = std::make_shared<Deflater>(Z_BEST_SPEED);
  response.body = deflater->add(std::move(response.body), !response.more);
  if (!response.more) return;
  constexpr std::size_t deflater_bytes = 300 * limits::kibibyte;
  response.bytes_behind += deflater_bytes;
  response.more = [deflater, plain = std::move(response.more),
                   is_done = false]() mutable -> Result<std::string> {
    if (is_done) return std::string();
    Result<std::string> part = plain();
    if (!part) return part;
    is_done = part->empty();
    return deflater->add(std::move(*part), is_done);
  };
}

}  // namespace

std::string gzip(std::string text) {
  return Deflater(Z_DEFAULT_COMPRESSION).add(std::move(text), true);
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
  const bool is_large =
      response.content_type != "image/png" && response.body.size() >= limits::compressed_from_bytes;
  if (!response.is_fixed && !is_large) return;
  response.headers.emplace_back("Vary", "Accept-Encoding");
  if (!as_gzip || response.body.empty()) return;
  response.headers.emplace_back("Content-Encoding", "gzip");
  if (!response.is_fixed) {
    gzip_quickly(response);
    return;
  }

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
}

}  // namespace tickproof
