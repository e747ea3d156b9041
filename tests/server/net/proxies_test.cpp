#include "server/net/proxies.hpp"

#include "tests/support/runs.hpp"

namespace tickproof::test {
namespace {

TEST(Proxies, OnlyANamedProxyIsBelievedAndOnlyAboutItsOwnPeer) {
  const Proxies proxies = value_of(Proxies::named({"192.0.2.0/25", "2001:db8:1::1"}));
  const Json cases = R"([
    ["192.0.2.128", "203.0.113.9", "192.0.2.128"],
    ["192.0.2.127", "203.0.113.9", "203.0.113.9"],
    ["::ffff:192.0.2.1", "203.0.113.9", "203.0.113.9"],
    ["2001:db8:1::1", "203.0.113.9", "203.0.113.9"],
    ["192.0.2.1", "", "192.0.2.1"],
    ["192.0.2.1", "198.51.100.1, 203.0.113.9", "203.0.113.9"],
    ["192.0.2.1", "198.51.100.1,203.0.113.9 , 192.0.2.7", "203.0.113.9"],
    ["192.0.2.1", "203.0.113.9:4711", "203.0.113.9"],
    ["192.0.2.1", "[2001:db8:2:3:4::5]:4711", "2001:db8:2:3::/64"],
    ["192.0.2.1", "203.0.113.9, unknown", "192.0.2.1"],
    ["192.0.2.1", "203.0.113.9,", "192.0.2.1"],
    ["192.0.2.1", "[", "192.0.2.1"],
    ["::ffff:203.0.113.9", "", "203.0.113.9"],
    ["::1", "203.0.113.9", "::1"]
  ])"_json;
  for (const auto& each : cases.get<std::vector<std::array<std::string, 3>>>()) {
    EXPECT_EQ(proxies.client(each[0], each[1]), each[2]) << each[0] << " for " << each[1];
  }
}

TEST(Proxies, WhatIsNoNetworkIsNamed) {
  for (const char* bad : {"", "proxy.test", "192.0.2.0/33", "192.0.2.0/", "::/129", "::/-1", "*"}) {
    EXPECT_THAT(failure_of(Proxies::named({bad})), HasSubstr('"' + std::string(bad) + '"'));
  }
}

}  // namespace
}  // namespace tickproof::test
