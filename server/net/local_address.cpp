#include "server/net/local_address.hpp"

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <memory>

namespace tickproof {
namespace {

/// Bridges for containers, and tunnels, lead to no classroom.
bool is_virtual(const ifaddrs& interface) {
  constexpr auto prefixes =
      std::to_array<std::string_view>({"docker", "br-", "virbr", "veth", "vbox", "vmnet", "lxc"});
  const std::string_view name = interface.ifa_name;
  return (interface.ifa_flags & IFF_POINTOPOINT) != 0 ||
         std::ranges::any_of(prefixes, [&](auto prefix) { return name.starts_with(prefix); });
}

std::optional<std::string> address_of(const ifaddrs& interface) {
  const bool reaches_others = (interface.ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) == IFF_RUNNING;
  if (!reaches_others || interface.ifa_addr == nullptr ||
      interface.ifa_addr->sa_family != AF_INET) {
    return std::nullopt;
  }
  sockaddr_in address{};
  std::memcpy(&address, interface.ifa_addr, sizeof address);
  std::array<char, INET_ADDRSTRLEN> text{};
  return inet_ntop(AF_INET, &address.sin_addr, text.data(), text.size());
}

}  // namespace

std::optional<std::string> local_network_address() {
  ifaddrs* first = nullptr;
  if (getifaddrs(&first) != 0) return std::nullopt;
  const std::unique_ptr<ifaddrs, decltype(&freeifaddrs)> owner(first, freeifaddrs);

  std::optional<std::string> second_best;
  for (const ifaddrs* interface = first; interface != nullptr; interface = interface->ifa_next) {
    auto address = address_of(*interface);
    if (address && !is_virtual(*interface)) return address;
    if (!second_best) second_best = std::move(address);
  }
  return second_best;
}

}  // namespace tickproof
