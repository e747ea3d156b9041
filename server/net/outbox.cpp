#include "server/net/outbox.hpp"

#include <spdlog/spdlog.h>

#include <boost/asio/post.hpp>

#include "server/base/limits.hpp"

namespace tickproof {
namespace {

constexpr std::size_t bytes_per_write = 64 * limits::kibibyte;
/// An outbox that held a burst gives its memory back past these.
constexpr std::size_t idle_bytes = limits::kibibyte / 2;
constexpr std::size_t idle_pieces = 16;

/// The header of a server's unfragmented text frame: RFC 6455, section 5.2.
void append_text_header(std::string& bytes, std::size_t size) {
  constexpr char final_text = '\x81';
  constexpr std::size_t in_two_bytes = 126;
  constexpr std::size_t in_eight_bytes = 127;
  bytes += final_text;
  if (size < in_two_bytes) {
    bytes += static_cast<char>(size);
    return;
  }
  const bool is_short = size <= std::numeric_limits<std::uint16_t>::max();
  bytes += static_cast<char>(is_short ? in_two_bytes : in_eight_bytes);
  for (int shift = is_short ? 8 : 56; shift >= 0; shift -= 8) {
    bytes += static_cast<char>(std::uint64_t{size} >> shift);
  }
}

}  // namespace

Outbox::Outbox(Socket socket, Budget::Lease backlog, Metrics& metrics)
    : socket_(std::move(socket)),
      backlog_(std::move(backlog)),
      metrics_(&metrics),
      loop_(
          static_cast<boost::asio::io_context&>(socket_.get_executor().context()).get_executor()) {
  socket_.non_blocking(true);
}

void Outbox::add_message(Packet text) {
  if (unstaged_bytes_ > 0) check_backlog();
  if (socket_.is_open()) add({std::move(text), true});
}

void Outbox::check_backlog() {
  const std::size_t bytes = staged_.size() + unstaged_bytes_;
  // A socket that is only a little behind is never dropped for what others at its address hold.
  const auto refusal = backlog_.resize(bytes > limits::small_body_bytes ? bytes : 0);
  if (!socket_.is_open() || (!refusal && unstaged_bytes_ <= limits::socket_outbox_bytes)) return;
  spdlog::info("dropping a socket that has stopped reading");
  metrics_->note_refusal(refusal ? refusal->limit : "outbox_bytes");
  close();
}

void Outbox::close() {
  boost::system::error_code ignored;
  socket_.close(ignored);
}

void Outbox::add(Piece piece) {
  if (pieces_.empty() && staged_.size() < bytes_per_write) {
    stage(piece);
  } else {
    unstaged_bytes_ += piece.bytes->size();
    pieces_.push_back(std::move(piece));
  }
  if (std::exchange(flushing_, true)) return;
  boost::asio::post(loop_, [self = shared_from_this()] { self->flush(); });
}

void Outbox::flush() {
  if (staged_.empty()) stage_next_pieces();
  boost::system::error_code error;
  staged_.erase(0, socket_.write_some(boost::asio::buffer(staged_), error));
  if (error && error != boost::asio::error::would_block) {
    close();
    staged_.clear();
    pieces_.clear();
    first_unstaged_ = unstaged_bytes_ = 0;
    staged_bytes_are_awaited_ = true;
  }
  if (staged_.empty() && std::exchange(staged_bytes_are_awaited_, false)) bytes_sent_.cancel();

  check_backlog();
  if (!staged_.empty() || !pieces_.empty()) {
    socket_.async_wait(Socket::wait_write, [self = shared_from_this()](auto) { self->flush(); });
    return;
  }
  flushing_ = false;
  if (staged_.capacity() > idle_bytes) staged_.shrink_to_fit();
  if (pieces_.capacity() > idle_pieces) pieces_.shrink_to_fit();
}

void Outbox::stage(const Piece& piece) {
  if (piece.needs_frame) append_text_header(staged_, piece.bytes->size());
  staged_ += *piece.bytes;
  staged_bytes_are_awaited_ = staged_bytes_are_awaited_ || !piece.needs_frame;
}

void Outbox::stage_next_pieces() {
  while (first_unstaged_ < pieces_.size() && staged_.size() < bytes_per_write) {
    const Piece piece = std::move(pieces_[first_unstaged_++]);
    stage(piece);
    unstaged_bytes_ -= piece.bytes->size();
  }
  if (2 * first_unstaged_ < pieces_.size()) return;
  pieces_.erase(pieces_.begin(),
                pieces_.begin() + static_cast<std::ptrdiff_t>(std::exchange(first_unstaged_, 0)));
}

}  // namespace tickproof
