#include "sim/core/fields.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "sim/core/json_writer.hpp"
#include "sim/core/names.hpp"

namespace tickproof {
namespace {

std::string shown(const Json& value) {
  if (value.is_object()) return "an object";
  if (value.is_array()) return "a list of " + std::to_string(value.size());
  return value.is_string() ? quote(value.get_ref<const std::string&>()) : dump_json(value);
}

}  // namespace

std::string must_be(std::string_view name, std::string_view expected, const Json& value) {
  return std::string(name) + " must be " + std::string(expected) + ", not " + shown(value);
}

std::string describe(Range range) {
  return "a whole number from " + std::to_string(range.min) + " to " + std::to_string(range.max);
}

Fields::Fields(const Json& object, std::string_view what, std::string_view code)
    : object_(&object), what_(what), failure_{std::string(code), {}} {
  if (!object.is_object()) fail(must_be(what, "a JSON object", object));
}

const Json* Fields::find(std::string_view key) const {
  const auto member = object_->find(key);
  return member == object_->end() || member->is_null() ? nullptr : &*member;
}

const Json* Fields::require(std::string_view key) {
  const Json* value = find(key);
  if (value == nullptr)
    fail(std::string(what_) + " needs the key " + quote(key) +
         (object_->contains(key) ? ", and it is null" : ""));
  return value;
}

std::string Fields::text(std::string_view key) {
  require(key);
  return optional_text(key).value_or("");
}

std::optional<std::string> Fields::optional_text(std::string_view key) {
  const Json* value = find(key);
  if (value == nullptr) return std::nullopt;
  if (value->is_string()) return value->get<std::string>();
  fail(must_be(key, "text", *value));
  return std::nullopt;
}

std::int64_t Fields::integer(std::string_view key, Range range) {
  require(key);
  return optional_integer(key, range).value_or(range.min);
}

std::optional<std::int64_t> Fields::optional_integer(std::string_view key, Range range) {
  const Json* value = find(key);
  if (value == nullptr) return std::nullopt;
  const auto number = integer_in(*value, range);
  if (!number) fail(must_be(key, describe(range), *value));
  return number;
}

bool Fields::flag(std::string_view key) {
  const Json* value = find(key);
  if (value == nullptr) return false;
  if (value->is_boolean()) return value->get<bool>();
  fail(must_be(key, "true or false", *value));
  return false;
}

std::size_t Fields::one_of(std::string_view key, std::span<const std::string_view> names) {
  const auto found = std::ranges::find(names, text(key));
  if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
  if (const Json* value = find(key)) {
    fail(must_be(key, "one of " + list_names(names, std::identity()), *value));
  }
  return 0;
}

std::span<const Json> Fields::list(std::string_view key) {
  require(key);
  return optional_list(key);
}

std::span<const Json> Fields::optional_list(std::string_view key) {
  const Json* value = find(key);
  if (value == nullptr) return {};
  if (value->is_array()) return value->get_ref<const Json::array_t&>();
  fail(must_be(key, "a list", *value));
  return {};
}

void Fields::allow_only(std::span<const std::string_view> keys) {
  if (!object_->is_object()) return;
  for (const auto& member : object_->items()) {
    if (std::ranges::count(keys, member.key()) > 0) continue;
    fail("there is no key " + quote(member.key()) +
         (keys.empty() ? "; this takes none" : "; use one of the keys ") +
         list_names(keys, std::identity()));
  }
}

void Fields::fail(std::string detail) {
  if (!failed()) failure_.detail = std::move(detail);
}

}  // namespace tickproof
