#include "server/base/metrics.hpp"

#include <prometheus/counter.h>
#include <prometheus/gauge.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>
#include <prometheus/text_serializer.h>
#include <atomic>

#include "server/base/clock.hpp"
#include "server/base/invariant.hpp"

namespace tickproof {
namespace {

using prometheus::Counter;
using prometheus::Family;
using prometheus::Histogram;
using prometheus::Registry;

Histogram::BucketBoundaries second_buckets() {
  return {0.0005, 0.001, 0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5};
}

Family<Histogram>& histograms(Registry& registry, const std::string& name,
                              const std::string& help) {
  return prometheus::BuildHistogram().Name(name).Help(help).Register(registry);
}

Histogram& times(Registry& registry, const std::string& name, const std::string& help,
                 const Metrics::Labels& labels = {}) {
  return histograms(registry, name, help).Add(labels, second_buckets());
}

Histogram& transactions(Registry& registry, const std::string& access) {
  return times(registry, "tickproof_store_seconds", "Database transactions, with their waits.",
               {{"access", access}});
}

Family<Counter>& counts(Registry& registry, const std::string& name, const std::string& help) {
  return prometheus::BuildCounter().Name(name).Help(help).Register(registry);
}

}  // namespace

struct Metrics::Instruments {
  Registry registry;
  Histogram& lateness = times(registry, "tickproof_tick_lateness_seconds",
                              "How long after its deadline a room woke.");
  Histogram& verification =
      times(registry, "tickproof_verification_seconds", "Playing a replay that was sent in.");
  Family<Counter>& verdicts =
      counts(registry, "tickproof_verdicts_total", "Those replays, as valid or by their refusal.");
  Family<Counter>& requests =
      counts(registry, "tickproof_requests_total", "HTTP requests that were answered.");
  Family<Histogram>& request_times =
      histograms(registry, "tickproof_request_seconds",
                 "From a request's last byte until its reply is ready.");
  Family<Counter>& refusals =
      counts(registry, "tickproof_refusals_total", "Requests and messages that a limit refused.");
  Histogram& reads = transactions(registry, "read");
  Histogram& writes = transactions(registry, "write");
  Counter& store_failures =
      counts(registry, "tickproof_store_failures_total", "Transactions that the database failed.")
          .Add({});
  Counter& broken = counts(registry, "tickproof_broken_invariants_total",
                           "Faults that the server has found in itself.")
                        .Add({});
  std::atomic<std::size_t> broken_counted = 0;
  std::vector<std::pair<prometheus::Gauge*, std::function<std::size_t()>>> gauges;
};

Metrics::Metrics() : instruments_(std::make_unique<Instruments>()) {
  instruments_->verdicts.Add({{"verdict", "valid"}});
}

Metrics::~Metrics() = default;

void Metrics::add_gauge(const std::string& name, const std::string& help, const Labels& labels,
                        std::function<std::size_t()> read) {
  auto& family = prometheus::BuildGauge().Name(name).Help(help).Register(instruments_->registry);
  instruments_->gauges.emplace_back(&family.Add(labels), std::move(read));
}

void Metrics::note_lateness(Millis late) {
  instruments_->lateness.Observe(static_cast<double>(late) / 1e3);
}

void Metrics::note_transaction(bool is_write, double seconds, bool failed) {
  (is_write ? instruments_->writes : instruments_->reads).Observe(seconds);
  if (failed) instruments_->store_failures.Increment();
}

void Metrics::note_request(const std::string& route, int status, double seconds) {
  instruments_->requests.Add({{"route", route}, {"status", std::to_string(status)}}).Increment();
  instruments_->request_times.Add({{"route", route}}, second_buckets()).Observe(seconds);
}

void Metrics::note_refusal(std::string_view limit) {
  if (!limit.empty()) instruments_->refusals.Add({{"limit", std::string(limit)}}).Increment();
}

Verdict Metrics::verifying(const std::function<Verdict()>& work) {
  const std::int64_t started_ns = steady_ns();
  Verdict verdict = work();
  instruments_->verification.Observe(static_cast<double>(steady_ns() - started_ns) / 1e9);
  const std::string name = verdict ? "valid" : verdict.error().failure.code;
  instruments_->verdicts.Add({{"verdict", name}}).Increment();
  return verdict;
}

std::string Metrics::text() const {
  const std::size_t broken = broken_invariants();
  instruments_->broken.Increment(
      static_cast<double>(broken) -
      static_cast<double>(instruments_->broken_counted.exchange(broken)));
  for (const auto& [gauge, read] : instruments_->gauges) gauge->Set(static_cast<double>(read()));
  return prometheus::TextSerializer().Serialize(instruments_->registry.Collect());
}

}  // namespace tickproof
