#include "server/net/io_loop.hpp"

#include <spdlog/spdlog.h>

#include <boost/asio/dispatch.hpp>

#include "server/base/clock.hpp"

namespace tickproof {

void IoLoop::start() {
  thread_ = std::thread([this] {
    const auto stay = boost::asio::make_work_guard(context_);
    while (!context_.stopped()) {
      try {
        context_.run();
      } catch (...) {
        log_if_failed(std::current_exception());
      }
    }
  });
}

void IoLoop::stop() {
  context_.stop();
  if (thread_.joinable()) thread_.join();
}

void IoLoop::run(Task task) { boost::asio::dispatch(context_, std::move(task)); }

void IoLoop::set_alarm(Millis at, Task task) {
  alarm_.expires_at(SystemClock::real_time_of(at));
  alarm_.async_wait([task = std::move(task)](boost::system::error_code replaced) {
    if (!replaced) task();
  });
}

void log_if_failed(const std::exception_ptr& failure) {
  try {
    if (failure) std::rethrow_exception(failure);
  } catch (const std::exception& error) {
    spdlog::error("unexpected failure: {}", error.what());
  }
}

}  // namespace tickproof
