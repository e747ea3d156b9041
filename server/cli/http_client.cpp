#include "server/cli/http_client.hpp"

#include <curl/curl.h>
#include <array>
#include <boost/url.hpp>
#include <memory>

#include "server/base/limits.hpp"
#include "server/cli/environment.hpp"

namespace tickproof {
namespace {

std::size_t append_to_body(char* bytes, std::size_t /*one*/, std::size_t count, void* body) {
  std::string& text = *static_cast<std::string*>(body);
  // Any other count makes libcurl give up.
  if (text.size() + count > 2 * limits::tournament_export_bytes) return 0;
  text.append(bytes, count);
  return count;
}

/// With no body it is a GET.
Result<HttpResponse> ask(const Remote& remote, const std::string& route, const std::string& token,
                         const std::string* body) {
  const std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> handle(curl_easy_init(),
                                                                   &curl_easy_cleanup);
  const std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)> headers(
      curl_slist_append(nullptr, "Content-Type: application/json"), &curl_slist_free_all);
  if (!handle || !headers) return Failure{"unreachable", "libcurl cannot start"};
  if (!token.empty()) curl_slist_append(headers.get(), ("Authorization: Bearer " + token).c_str());

  CURL* curl = handle.get();
  HttpResponse response;
  std::array<char, CURL_ERROR_SIZE> cause{};
  const auto patience = static_cast<long>(limits::answer_ms / limits::second_ms);
  curl_easy_setopt(curl, CURLOPT_URL, (remote.url + "/api/v1" + route).c_str());
  curl_easy_setopt(curl, CURLOPT_USERAGENT, "tickproof/" TICKPROOF_VERSION);
  curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers.get());
  curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, cause.data());
  curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, &append_to_body);
  curl_easy_setopt(curl, CURLOPT_WRITEDATA, &response.body);
  // A large export may take any time, as long as it moves.
  curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, patience);
  curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, patience);
  curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, 1L);
  // A proxy would look for this machine's own server on its own machine.
  if (remote.is_loopback) curl_easy_setopt(curl, CURLOPT_PROXY, "");
  // The curl command reads these two, and the library does not.
  if (const auto file = cli::environment("SSL_CERT_FILE")) {
    curl_easy_setopt(curl, CURLOPT_CAINFO, file->c_str());
  }
  if (const auto folder = cli::environment("SSL_CERT_DIR")) {
    curl_easy_setopt(curl, CURLOPT_CAPATH, folder->c_str());
  }
  if (body != nullptr) {
    curl_easy_setopt(curl, CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(body->size()));
    curl_easy_setopt(curl, CURLOPT_POSTFIELDS, body->data());
  }

  if (const CURLcode code = curl_easy_perform(curl); code != CURLE_OK) {
    const std::string why = cause.front() != '\0' ? cause.data() : curl_easy_strerror(code);
    return Failure{"unreachable", "no answer from " + remote.url + ": " + why};
  }
  long status = 0;
  curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
  response.status = static_cast<int>(status);
  if (curl_header* location = nullptr;
      curl_easy_header(curl, "Location", 0, CURLH_HEADER, -1, &location) == CURLHE_OK) {
    response.headers.emplace_back("Location", location->value);
  }
  return response;
}

}  // namespace

Result<Remote> Remote::at(const std::string& address) {
  const std::string whole =
      address.find("://") == std::string::npos ? "http://" + address : address;
  const auto url = boost::urls::parse_uri(whole);
  // The address is not shown, since it may hold a password.
  const Failure unusable{"bad_usage", "--server must be an address like http://127.0.0.1:8080"};
  if (!url || url->host_address().empty() || url->has_userinfo() || url->has_query()) {
    return unusable;
  }
  const bool is_secure = url->scheme_id() == boost::urls::scheme::https;
  if (!is_secure && url->scheme_id() != boost::urls::scheme::http) return unusable;
  if (url->has_port() && url->port_number() == 0) return unusable;

  Remote remote;
  remote.prefix = std::string(url->encoded_path());
  remote.prefix.erase(remote.prefix.find_last_not_of('/') + 1);
  remote.url = (is_secure ? "https://" : "http://") + std::string(url->encoded_host_and_port()) +
               remote.prefix;
  remote.is_loopback = url->host_address() == "localhost" ||
                       url->host_ipv4_address().is_loopback() ||
                       url->host_ipv6_address().is_loopback();
  return remote;
}

Result<HttpResponse> Remote::post(const std::string& route, const std::string& token,
                                  const std::string& body) const {
  return ask(*this, route, token, &body);
}

Result<HttpResponse> Remote::get(const std::string& route) const {
  return ask(*this, route, "", nullptr);
}

}  // namespace tickproof
