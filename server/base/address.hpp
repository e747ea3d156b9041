#pragma once

#include <string>

namespace tickproof {

/// A client's IP address, or its /64 in IPv6. Whatever is shared fairly is shared between these.
using Address = std::string;

/// Stands for the server itself, in work that no client is waiting for.
inline Address the_server() { return {}; }

}  // namespace tickproof
