#include "sim/core/json_writer.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <nlohmann/json.hpp>
#include <utility>

namespace tickproof {
namespace {

bool needs_no_escape(char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; }

}  // namespace

JsonWriter& JsonWriter::key(std::string_view name) {
  value(name);
  text_ += ':';
  needs_comma_ = false;
  return *this;
}

JsonWriter& JsonWriter::raw(std::string_view json) {
  // Room for a usual frame, which would otherwise move three times as it grew.
  if (text_.empty()) text_.reserve(112);
  if (std::exchange(needs_comma_, true)) text_ += ',';
  text_ += json;
  return *this;
}

JsonWriter& JsonWriter::value(std::string_view text) {
  if (!std::ranges::all_of(text, needs_no_escape)) {
    return raw(nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
  }
  raw("\"");
  text_ += text;
  text_ += '"';
  return *this;
}

JsonWriter& JsonWriter::value(Cell cell) {
  return begin_array().value(cell.x).value(cell.y).end_array();
}

std::string JsonWriter::take() {
  needs_comma_ = false;
  return std::exchange(text_, {});
}

JsonWriter& JsonWriter::integer(std::int64_t number) {
  std::array<char, 20> digits{};
  char* end = std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr;
  return raw({digits.data(), end});
}

JsonWriter& JsonWriter::open(char bracket) {
  raw({&bracket, 1});
  needs_comma_ = false;
  return *this;
}

JsonWriter& JsonWriter::close(char bracket) {
  text_ += bracket;
  needs_comma_ = true;
  return *this;
}

std::string quote(std::string_view text) {
  constexpr std::size_t longest = 72;
  if (text.size() <= longest) return JsonWriter().value(text).take();
  return JsonWriter().value(std::string(text.substr(0, longest)) + "...").take();
}

}  // namespace tickproof
