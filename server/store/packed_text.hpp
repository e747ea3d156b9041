#pragma once

#include <memory>
#include <string>
#include <string_view>

struct ZSTD_DCtx_s;

namespace tickproof {

/// A text that is compressed with zstd.
struct PackedText {
  std::string bytes;
};

PackedText pack(std::string_view text);
/// Throws `StoreError` if the bytes are damaged.
std::string unpack(const PackedText& text);

/// Gives a packed text back a part at a time, in little memory.
class Unpacker {
 public:
  explicit Unpacker(PackedText text);

  /// Up to that many bytes, and none after the last. Throws `StoreError` if the bytes are damaged.
  std::string next(std::size_t most);

 private:
  PackedText text_;
  std::unique_ptr<ZSTD_DCtx_s, std::size_t (*)(ZSTD_DCtx_s*)> context_;
  std::size_t read_ = 0;
  bool is_done_ = false;
};

}  // namespace tickproof
