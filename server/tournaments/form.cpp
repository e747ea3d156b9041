#include "server/tournaments/form.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <set>

#include "server/base/limits.hpp"
#include "server/tournaments/timetable.hpp"
#include "sim/core/json_writer.hpp"

namespace tickproof {

Form::Form(const Json& object, std::span<const std::string_view> keys, std::string prefix)
    : prefix_(std::move(prefix)), fields_(object, prefix_.empty() ? "the request" : "it", "") {
  // A mistyped key would otherwise give something other than what was asked for.
  fields_.allow_only(keys);
  if (!fields_.failed()) return;
  std::string stray;
  for (auto member = object.begin(); object.is_object() && member != object.end(); ++member) {
    if (stray.empty() && std::ranges::count(keys, member.key()) == 0) stray = member.key();
  }
  refuse(stray, fields_.failure().detail);
}

std::string Form::text(std::string_view key) { return noting(key, fields_.text(key)); }

std::optional<std::string> Form::optional_text(std::string_view key) {
  return noting(key, fields_.optional_text(key));
}

std::optional<std::int64_t> Form::number(std::string_view key, Range range) {
  return noting(key, fields_.optional_integer(key, range));
}

std::optional<Millis> Form::seconds(std::string_view key, Range range) {
  const auto count = number(key, range);
  return count ? std::optional(*count * limits::second_ms) : std::nullopt;
}

std::optional<bool> Form::flag(std::string_view key) {
  return has(key) ? std::optional(noting(key, fields_.flag(key))) : std::nullopt;
}

std::span<const Json> Form::list(std::string_view key) { return noting(key, fields_.list(key)); }

std::optional<ZonedTime> Form::zoned_time(std::string_view key,
                                          const std::optional<std::string>& zone) {
  const auto text = optional_text(key);
  if (!text) return std::nullopt;
  const auto written = read_written_time(*text);
  if (!written) {
    refuse(key, must_be(key, "a time such as \"2030-03-01T09:30:00Z\"", *text));
  } else if (written->offset_ms) {
    const WallTime instant = written->local - *written->offset_ms;
    return ZonedTime{local_time(zone.value_or("UTC"), instant), instant};
  } else if (zone) {
    return ZonedTime{written->local, instant_of(*zone, written->local)};
  } else {
    refuse(key, fmt::format("{} must end in Z or an offset such as +01:00, unless a zone is given",
                            key));
  }
  return std::nullopt;
}

std::optional<std::string> Form::title(std::string_view key) {
  const auto text = optional_text(key);
  if (!text) return std::nullopt;
  const Result<Name> name = Name::from_text(*text, limits::tournament_name_characters);
  if (name) return name->shown;
  refuse(key, name.error().detail);
  return std::nullopt;
}

std::optional<std::string> Form::reason(std::string_view key) {
  auto text = optional_text(key);
  if (text && text->size() > limits::reason_bytes) {
    refuse(key, fmt::format("{} may have at most {} bytes", key, limits::reason_bytes));
  }
  return text;
}

std::vector<Name> Form::names(std::string_view key) {
  std::vector<Name> names;
  std::set<std::string> taken;
  for (const Json& item : list(key)) {
    if (!item.is_string()) {
      refuse(key, must_be(fmt::format("each of {}", key), "text", item));
      break;
    }
    // What is pasted from a spreadsheet comes with tabs and line ends.
    std::string text = item.get<std::string>();
    std::ranges::replace_if(text, [](char c) { return c == '\t' || c == '\r' || c == '\n'; }, ' ');
    if (text.find_first_not_of(' ') == std::string::npos) continue;

    const Result<Name> name = Name::from_text(text);
    if (!name) {
      refuse(key, fmt::format("{} has {}, but {}", key, quote(text), name.error().detail));
    } else if (!taken.insert(name->key).second) {
      refuse(key, fmt::format("{} has {} twice", key, quote(name->shown)));
    } else {
      names.push_back(*name);
    }
  }
  return names;
}

void Form::refuse(std::string_view key, std::string detail) {
  if (field_error_) return;
  if (prefix_.empty()) {
    field_error_ = {std::string(key), std::move(detail)};
  } else {
    const std::string field = key.empty() ? prefix_ : fmt::format("{}.{}", prefix_, key);
    field_error_ = {field, field + ": " + detail};
  }
}

void Form::adopt(const Form& inner) {
  if (!field_error_) field_error_ = inner.field_error_;
}

}  // namespace tickproof
