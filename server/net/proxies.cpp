#include "server/net/proxies.hpp"

#include <algorithm>
#include <utility>

#include <boost/asio/ip/address.hpp>

#include "server/base/whole_number.hpp"
#include "sim/core/json_writer.hpp"

namespace tickproof {
namespace {

namespace ip = boost::asio::ip;
using Bytes = ip::address_v6::bytes_type;

std::optional<ip::address_v6> address_in(std::string_view text) {
  boost::system::error_code error;
  const ip::address address = ip::make_address(std::string(text), error);
  if (error) return std::nullopt;
  return address.is_v4() ? ip::make_address_v6(ip::v4_mapped, address.to_v4()) : address.to_v6();
}

Bytes first_bits(Bytes bytes, std::int64_t bits) {
  for (unsigned char& byte : bytes) {
    byte &= static_cast<unsigned char>(0xFF00U >> std::clamp<std::int64_t>(bits, 0, 8));
    bits -= 8;
  }
  return bytes;
}

/// Some proxies add the port: `192.0.2.1:80`, `[2001:db8::1]:80`.
std::string_view bare(std::string_view hop) {
  hop.remove_prefix(std::min(hop.size(), hop.find_first_not_of(" \t")));
  hop = hop.substr(0, hop.find_last_not_of(" \t") + 1);
  if (hop.starts_with('[')) return hop.substr(1, hop.find(']') - 1);
  return std::ranges::count(hop, ':') == 1 ? hop.substr(0, hop.find(':')) : hop;
}

}  // namespace

Result<Proxies> Proxies::named(const std::vector<std::string>& networks) {
  Proxies proxies;
  for (const std::string& text : networks) {
    const std::size_t slash = text.find('/');
    const auto address = address_in(text.substr(0, slash));
    const std::int64_t width = text.find(':') == std::string::npos ? 32 : 128;
    const std::int64_t prefix =
        slash == std::string::npos ? width : whole_number(text.substr(slash + 1)).value_or(-1);
    if (!address || prefix < 0 || prefix > width) {
      return Failure{"bad_usage",
                     "--trust-proxy or TICKPROOF_TRUST_PROXY must be an IP address or a network, "
                     "such as 127.0.0.1 or 10.0.0.0/8, not " +
                         quote(text)};
    }
    const std::int64_t bits = prefix + 128 - width;
    proxies.networks_.push_back({first_bits(address->to_bytes(), bits), bits});
  }
  return proxies;
}

bool Proxies::has(std::string_view address) const {
  const auto parsed = address_in(address);
  return parsed && std::ranges::any_of(networks_, [&](const Network& network) {
           return first_bits(parsed->to_bytes(), network.bits) == network.bytes;
         });
}

std::string Proxies::client(std::string_view peer, std::string_view forwarded_for) const {
  // Each proxy adds its own peer on the right. What lies left of a stranger is the stranger's word.
  while (!forwarded_for.empty() && has(peer)) {
    const std::size_t comma = forwarded_for.rfind(',');
    const std::string_view hop = bare(forwarded_for.substr(comma + 1));
    if (!address_in(hop)) break;
    peer = hop;
    forwarded_for = forwarded_for.substr(0, comma == std::string_view::npos ? 0 : comma);
  }
  const auto address = address_in(peer);
  if (!address || address->is_loopback()) return std::string(peer);
  if (address->is_v4_mapped()) return ip::make_address_v4(ip::v4_mapped, *address).to_string();
  return ip::address_v6(first_bits(address->to_bytes(), 64)).to_string() + "/64";
}

}  // namespace tickproof
