#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

/// As little HTTP and WebSocket as the load needs. It shares the cores with the server under test,
/// and reads the kernel's timestamps, which Beast does not pass on. Failures throw.
namespace tickproof::load {

inline constexpr std::int64_t ns_per_ms = 1'000'000;

enum class Opcode : std::uint8_t { text = 1, binary = 2, close = 8, ping = 9, pong = 10 };
enum class Side : std::uint8_t { client, server };

std::string frame_of(Side from, Opcode opcode, std::string_view payload);
/// Throws with `errno` if the result of a system call is negative.
int checked(std::int64_t result, const char* call);
/// The text after the first `marker`, up to the next quote, comma or closing brace.
std::string_view text_after(std::string_view marker, std::string_view json);

/// A blocking connection to a port on loopback.
class Wire {
 public:
  explicit Wire(std::uint16_t port);
  Wire(const Wire&) = delete;
  Wire& operator=(const Wire&) = delete;
  ~Wire();

  /// Gives the body of a reply with a status of 2xx.
  std::string post(std::string_view path, std::string_view token, std::string_view body);
  void upgrade(std::string_view path);

  void send(std::string_view payload, Opcode opcode = Opcode::text) const;
  /// One read. False once the server has closed the connection.
  bool receive();
  /// The next message that has been received, valid until `receive`. Pings are answered here.
  std::optional<std::string_view> take_message();
  std::string_view await_message();

  /// When the last bytes that were read left the server, on the steady clock.
  [[nodiscard]] std::int64_t sent_at_ns() const { return sent_at_ns_; }
  [[nodiscard]] int descriptor() const { return descriptor_; }

 private:
  [[nodiscard]] std::string_view unread() const { return std::string_view(bytes_).substr(taken_); }
  void write(std::string_view bytes) const;
  void await_more();
  std::string await_header();

  int descriptor_;
  std::string bytes_;
  std::size_t taken_ = 0;
  std::int64_t sent_at_ns_ = 0;
};

}  // namespace tickproof::load
