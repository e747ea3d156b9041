#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <variant>

namespace tickproof {

/// An expected failure: a stable code for programs, and a sentence for people.
struct Failure {
  std::string code;
  std::string detail;
  /// The name of the server's limit that was reached, if one was. It must view a string literal.
  // NOLINTNEXTLINE(readability-redundant-member-init): with this, leaving it out draws no warning.
  std::string_view limit = {};
};

/// A value, or the reason that there is none. Test it before reading either.
template <class Value, class Error = Failure>
class [[nodiscard]] Result {
 public:
  Result(Value value) : held_(std::in_place_index<0>, std::move(value)) {}
  Result(Error error) : held_(std::in_place_index<1>, std::move(error)) {}

  explicit operator bool() const { return held_.index() == 0; }

  Value& operator*() & { return std::get<0>(held_); }
  const Value& operator*() const& { return std::get<0>(held_); }
  Value operator*() && { return std::get<0>(std::move(held_)); }
  Value* operator->() { return &std::get<0>(held_); }
  const Value* operator->() const { return &std::get<0>(held_); }

  [[nodiscard]] const Error& error() const { return std::get<1>(held_); }

 private:
  std::variant<Value, Error> held_;
};

}  // namespace tickproof
