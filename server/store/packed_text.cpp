#include "server/store/packed_text.hpp"

#include <zstd.h>

#include "server/store/store.hpp"
#include "sim/core/limits.hpp"

namespace tickproof {
namespace {

StoreError damaged_packing() { return StoreError{"a compressed replay is damaged"}; }

}  // namespace

PackedText pack(std::string_view text) {
  const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(),
                                                                     &ZSTD_freeCCtx);
  if (!context) throw std::bad_alloc();
  // Replays repeat themselves only nearby, and each download holds a window of this size.
  constexpr int window_bits = 16;
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, 1);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_windowLog, window_bits);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
  std::string bytes(ZSTD_compressBound(text.size()), '\0');
  const std::size_t size =
      ZSTD_compress2(context.get(), bytes.data(), bytes.size(), text.data(), text.size());
  // With room for the worst case, only memory can run out.
  if (ZSTD_isError(size) != 0) throw std::bad_alloc();
  return {bytes.substr(0, size)};
}

std::string unpack(const PackedText& text) {
  const std::string& bytes = text.bytes;
  const auto size = ZSTD_getFrameContentSize(bytes.data(), bytes.size());
  // The library gives its errors as huge sizes.
  if (size > limits::tournament_export_bytes) throw damaged_packing();
  std::string whole(size, '\0');
  if (ZSTD_decompress(whole.data(), size, bytes.data(), bytes.size()) != size)
    throw damaged_packing();
  return whole;
}

Unpacker::Unpacker(PackedText text)
    : text_(std::move(text)), context_(ZSTD_createDCtx(), &ZSTD_freeDCtx) {
  if (!context_) throw std::bad_alloc();
}

std::string Unpacker::next(std::size_t most) {
  if (is_done_) return "";
  const auto size = ZSTD_getFrameContentSize(text_.bytes.data(), text_.bytes.size());
  std::string part(std::min<std::size_t>(most, size), '\0');
  ZSTD_inBuffer in{text_.bytes.data(), text_.bytes.size(), read_};
  ZSTD_outBuffer out{part.data(), part.size(), 0};
  const std::size_t lacking = ZSTD_decompressStream(context_.get(), &out, &in);
  is_done_ = lacking == 0;
  if (ZSTD_isError(lacking) != 0 || (!is_done_ && out.pos < out.size)) throw damaged_packing();
  read_ = in.pos;
  part.resize(out.pos);
  return part;
}

}  // namespace tickproof
