#pragma once

#include "server/api/http.hpp"
#include "server/store/packed_text.hpp"

namespace tickproof {

/// A JSON reply that is unpacked as its client reads it.
HttpResponse streamed_json(PackedText text);

/// A JSON reply of these parts, which hold about `bytes` between calls. A part may have any size: a
/// large one waits packed, and goes out a little at a time.
HttpResponse streamed_json(BodyParts parts, std::size_t bytes);

}  // namespace tickproof
