#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <string>

#include "replays/verifier.hpp"

namespace tickproof {

/// What `/metrics` reports of this process. docs/operating.md lists them. Any thread may use it.
class Metrics {
 public:
  using Labels = std::map<std::string, std::string>;

  Metrics();
  ~Metrics();

  /// A value that is read at each scrape. Call this before any thread starts.
  void add_gauge(const std::string& name, const std::string& help, const Labels& labels,
                 std::function<std::size_t()> read);

  void note_lateness(Millis late);
  void note_transaction(bool is_write, double seconds, bool failed);
  /// `route` is a route's pattern, so that no client can make up new labels.
  void note_request(const std::string& route, int status, double seconds);
  /// Does nothing for an empty name.
  void note_refusal(std::string_view limit);
  /// Times the work, and counts its verdict.
  Verdict verifying(const std::function<Verdict()>& work);

  /// In Prometheus's text format.
  [[nodiscard]] std::string text() const;

 private:
  struct Instruments;
  std::unique_ptr<Instruments> instruments_;
};

}  // namespace tickproof
