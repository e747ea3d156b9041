#include <fmt/core.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/epoll.h>
#include <sys/timerfd.h>
#include <unistd.h>

#include <array>
#include <span>
#include <vector>

#include "server/base/clock.hpp"
#include "tests/bench/load/commands.hpp"
#include "tests/bench/load/wire.hpp"

namespace tickproof::load {
namespace {

/// It has no game, reads what it is sent without looking, and reuses no socket's place.
class Floor {
 public:
  Floor() {
    sockaddr_in address{AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
    auto* const general = reinterpret_cast<sockaddr*>(&address);
    socklen_t size = sizeof address;
    checked(bind(listener_, general, size), "bind");
    checked(listen(listener_, SOMAXCONN), "listen");
    checked(getsockname(listener_, general, &size), "getsockname");
    const itimerspec each_ms{{0, ns_per_ms}, {0, ns_per_ms}};
    checked(timerfd_settime(timer_, 0, &each_ms, nullptr), "timerfd_settime");
    for (const int descriptor : {listener_, timer_, STDIN_FILENO}) watch(descriptor);
    fmt::print(R"({{"port":{}}})"
               "\n",
               ntohs(address.sin_port));
  }

  void serve() {
    std::array<epoll_event, 256> events{};
    for (;;) {
      const int ready = std::max(0, epoll_wait(poll_, events.data(), events.size(), -1));
      for (const epoll_event& event : std::span(events).first(static_cast<std::size_t>(ready))) {
        if (event.data.fd == STDIN_FILENO) return;
        if (event.data.fd == listener_) {
          admit();
        } else if (event.data.fd == timer_) {
          tick();
        } else {
          hear(event.data.fd);
        }
      }
    }
  }

 private:
  struct Seat {
    int descriptor = 0;
    Millis started_at = 0;
  };

  static void say(int descriptor, std::string_view bytes) {
    send(descriptor, bytes.data(), bytes.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
  }

  std::vector<Seat>& due_at(Millis at) { return slots_[static_cast<std::size_t>(at % tick_ms)]; }

  void watch(int descriptor) const {
    epoll_event readable{EPOLLIN, {.fd = descriptor}};
    checked(epoll_ctl(poll_, EPOLL_CTL_ADD, descriptor, &readable), "epoll_ctl");
  }

  /// A bot sends its upgrade at once, and needs no more of the answer than this.
  void admit() {
    const int descriptor = checked(accept(listener_, nullptr, nullptr), "accept");
    const int on = 1;
    setsockopt(descriptor, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    hear(descriptor);
    say(descriptor, "HTTP/1.1 101 Switching Protocols\r\n\r\n" +
                        frame_of(Side::server, Opcode::text, R"({"type":"started","run":"0"})"));
    watch(descriptor);
    due_at(now_).push_back({descriptor, now_});
  }

  void hear(int descriptor) {
    if (read(descriptor, heard_.data(), heard_.size()) > 0) return;
    epoll_ctl(poll_, EPOLL_CTL_DEL, descriptor, nullptr);
  }

  void tick() {
    hear(timer_);
    for (const Millis until = steady_ns() / ns_per_ms; now_ < until;) {
      for (const Seat& seat : due_at(++now_)) {
        // As long as a real frame. Only the time changes, so that the writing is all that costs.
        fmt::format_to(&frame_[frame_.find(R"("t":)") + 4], "{:07}", now_ - seat.started_at);
        say(seat.descriptor, frame_);
      }
    }
  }

  int poll_ = checked(epoll_create1(0), "epoll_create1");
  int listener_ = checked(socket(AF_INET, SOCK_STREAM, 0), "socket");
  int timer_ = checked(timerfd_create(CLOCK_MONOTONIC, 0), "timerfd_create");
  Millis now_ = steady_ns() / ns_per_ms;
  std::array<std::vector<Seat>, tick_ms> slots_;
  std::array<char, 1024> heard_{};
  std::string frame_ =
      frame_of(Side::server, Opcode::text,
               R"({"type":"frame","t":0000000,"ack":10,"events":[[10000,"moved",12,12,0]]})");
};

}  // namespace

void serve_floor() { Floor().serve(); }

}  // namespace tickproof::load
