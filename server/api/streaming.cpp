#include "server/api/streaming.hpp"

#include <memory>

#include "server/base/limits.hpp"

namespace tickproof {
namespace {

/// What an `Unpacker` and the part that is being sent hold, besides the packed text.
constexpr std::size_t bytes_to_unpack = 3 * limits::reply_part_bytes;

}  // namespace

HttpResponse streamed_json(PackedText text) {
  HttpResponse response = json_response("");
  response.bytes_behind = text.bytes.size() + bytes_to_unpack;
  response.more = [rest = std::make_shared<Unpacker>(std::move(text))]() -> Result<std::string> {
    return rest->next(limits::reply_part_bytes);
  };
  return response;
}

HttpResponse streamed_json(BodyParts parts, std::size_t bytes) {
  constexpr std::size_t for_a_packed_part = 2 * limits::mebibyte;
  HttpResponse response = json_response("");
  response.bytes_behind = bytes + for_a_packed_part + bytes_to_unpack;
  response.more = [parts = std::move(parts),
                   rest = std::shared_ptr<Unpacker>()]() mutable -> Result<std::string> {
    if (rest) {
      if (std::string text = rest->next(limits::reply_part_bytes); !text.empty()) return text;
      rest.reset();
    }
    Result<std::string> part = parts();
    if (!part || part->size() <= 2 * limits::reply_part_bytes) return part;
    rest = std::make_shared<Unpacker>(pack(*part));
    return rest->next(limits::reply_part_bytes);
  };
  return response;
}

}  // namespace tickproof
