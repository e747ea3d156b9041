#include "tests/bench/load/wire.hpp"

#include <fmt/core.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cctype>
#include <cstring>
#include <ctime>
#include <system_error>

#include "server/base/clock.hpp"

namespace tickproof::load {
namespace {

constexpr unsigned last_fragment = 0x80;
constexpr unsigned masked = 0x80;
/// In place of a length, these two say that it follows in two bytes, or in eight.
constexpr unsigned short_length = 126;
constexpr unsigned long_length = 127;

std::int64_t ns_of(const timespec& time) { return (time.tv_sec * 1000 * ns_per_ms) + time.tv_nsec; }

/// The kernel stamps packets by the wall clock.
std::int64_t steady_ns_of(const timespec& stamp) {
  static const std::int64_t wall_ahead_ns = [] {
    timespec wall{};
    clock_gettime(CLOCK_REALTIME, &wall);
    return ns_of(wall) - steady_ns();
  }();
  return ns_of(stamp) - wall_ahead_ns;
}

}  // namespace

std::string frame_of(Side from, Opcode opcode, std::string_view payload) {
  const auto size = static_cast<unsigned>(payload.size());
  std::string frame{
      static_cast<char>(last_fragment | static_cast<unsigned>(opcode)),
      static_cast<char>((from == Side::client ? masked : 0) | std::min(size, short_length))};
  if (size >= short_length) frame += {static_cast<char>(size >> 8U), static_cast<char>(size)};
  // A mask of zeros leaves the payload as it is.
  if (from == Side::client) frame.append(4, '\0');
  return frame.append(payload);
}

int checked(std::int64_t result, const char* call) {
  if (result < 0) throw std::system_error(errno, std::generic_category(), call);
  return static_cast<int>(result);
}

std::string_view text_after(std::string_view marker, std::string_view json) {
  const std::size_t found = json.find(marker);
  if (found == std::string_view::npos) {
    throw std::runtime_error(fmt::format("no {} in {}", marker, json));
  }
  json.remove_prefix(found + marker.size());
  return json.substr(0, json.find_first_of("\",}"));
}

Wire::Wire(std::uint16_t port) : descriptor_(checked(socket(AF_INET, SOCK_STREAM, 0), "socket")) {
  const int on = 1;
  const timeval patience{.tv_sec = 30};
  setsockopt(descriptor_, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
  setsockopt(descriptor_, SOL_SOCKET, SO_TIMESTAMPNS, &on, sizeof on);
  setsockopt(descriptor_, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
  setsockopt(descriptor_, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
  const sockaddr_in address{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
  checked(connect(descriptor_, reinterpret_cast<const sockaddr*>(&address), sizeof address),
          "connect");
}

Wire::~Wire() { close(descriptor_); }

std::string Wire::post(std::string_view path, std::string_view token, std::string_view body) {
  write(
      fmt::format("POST {} HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n{}"
                  "Content-Length: {}\r\n\r\n{}",
                  path, token.empty() ? "" : fmt::format("Authorization: Bearer {}\r\n", token),
                  body.size(), body));
  const std::string header = await_header();
  const std::size_t length = std::stoul(std::string(text_after("content-length:", header)));
  while (unread().size() < length) await_more();
  std::string reply(unread().substr(0, length));
  taken_ += length;
  if (!header.starts_with("http/1.1 2")) throw std::runtime_error(reply);
  return reply;
}

void Wire::upgrade(std::string_view path) {
  write(fmt::format(
      "GET {} HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: upgrade\r\n"
      "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: MDEyMzQ1Njc4OWFiY2RlZg==\r\n\r\n",
      path));
  const std::string header = await_header();
  if (!header.starts_with("http/1.1 101")) throw std::runtime_error(header);
}

void Wire::send(std::string_view payload, Opcode opcode) const {
  write(frame_of(Side::client, opcode, payload));
}

bool Wire::receive() {
  static thread_local std::array<char, 16384> piece{};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(timespec))> control{};
  iovec into{piece.data(), piece.size()};
  msghdr message{.msg_iov = &into,
                 .msg_iovlen = 1,
                 .msg_control = control.data(),
                 .msg_controllen = control.size()};
  const ssize_t size = recvmsg(descriptor_, &message, 0);
  if (size <= 0) return false;
  bytes_.erase(0, taken_).append(piece.data(), static_cast<std::size_t>(size));
  taken_ = 0;

  timespec stamp{};
  if (const cmsghdr* stamped = CMSG_FIRSTHDR(&message)) {
    std::memcpy(&stamp, CMSG_DATA(stamped), sizeof stamp);
  }
  sent_at_ns_ = stamp.tv_sec != 0 ? steady_ns_of(stamp) : steady_ns();
  return true;
}

std::optional<std::string_view> Wire::take_message() {
  for (std::string_view bytes = unread(); bytes.size() >= 2; bytes = unread()) {
    std::size_t length = static_cast<std::uint8_t>(bytes[1]);
    std::size_t header = 2;
    if (length >= short_length) {
      header += length == long_length ? 8 : 2;
      length = 0;
      for (const char byte : bytes.substr(2, header - 2)) {
        length = (length << 8U) | static_cast<std::uint8_t>(byte);
      }
    }
    if (bytes.size() < header + length) break;
    taken_ += header + length;
    const std::string_view payload = bytes.substr(header, length);
    const auto opcode = static_cast<Opcode>(bytes[0] & 0xF);
    if (opcode == Opcode::ping) send(payload, Opcode::pong);
    if (opcode == Opcode::text || opcode == Opcode::binary) return payload;
  }
  return std::nullopt;
}

std::string_view Wire::await_message() {
  for (;; await_more()) {
    if (const auto message = take_message()) return *message;
  }
}

void Wire::write(std::string_view bytes) const {
  while (!bytes.empty()) {
    const int sent = checked(::send(descriptor_, bytes.data(), bytes.size(), MSG_NOSIGNAL), "send");
    bytes.remove_prefix(static_cast<std::size_t>(sent));
  }
}

void Wire::await_more() {
  if (!receive()) throw std::runtime_error("the server closed the connection, or is silent");
}

/// In lower case.
std::string Wire::await_header() {
  constexpr std::string_view end = "\r\n\r\n";
  while (unread().find(end) == std::string_view::npos) await_more();
  std::string header(unread().substr(0, unread().find(end) + end.size()));
  taken_ += header.size();
  for (char& letter : header) letter = static_cast<char>(std::tolower(letter));
  return header;
}

}  // namespace tickproof::load
