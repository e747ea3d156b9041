#pragma once

#include <optional>
#include <string>

namespace tickproof {

/// The IPv4 address at which others on the local network are likeliest to reach this machine.
std::optional<std::string> local_network_address();

}  // namespace tickproof
