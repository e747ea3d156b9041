#pragma once

#include <quickjs.h>

#include <memory>
#include <span>
#include <string>
#include <utility>

#include "server/scripts/quickjs.hpp"
#include "sim/core/embedded.hpp"

namespace tickproof {

std::span<const EmbeddedFile> script_host_files();
std::span<const EmbeddedFile> script_tool_files();
std::span<const EmbeddedFile> acorn_files();

namespace quickjs {

/// Owns one reference to a JavaScript value. It must not outlive its runtime.
class Value {
 public:
  Value(JSContext* context, JSValue value) : context_(context), value_(value) {}
  Value(Value&& other) noexcept : context_(other.context_), value_(other.release()) {}
  Value& operator=(Value&& other) noexcept {
    std::swap(value_, other.value_);
    return *this;
  }
  ~Value() { JS_FreeValue(context_, value_); }

  [[nodiscard]] JSValue get() const { return value_; }
  JSValue release() { return std::exchange(value_, JS_UNDEFINED); }
  /// Whether the work that was to make this value has thrown.
  [[nodiscard]] bool threw() const { return JS_IsException(value_) != 0; }
  [[nodiscard]] Value operator[](const char* key) const;
  [[nodiscard]] Value call(std::span<JSValue> args) const;
  [[nodiscard]] std::string text() const;

 private:
  JSContext* context_;
  JSValue value_;
};

/// A QuickJS runtime with one context. One thread at a time may use it.
class Runtime {
 public:
  /// Only `tools` can compile source, and only `describing` has `Proxy`.
  enum class Use : std::uint8_t { rules, describing, tools };

  explicit Runtime(Use use);

  [[nodiscard]] JSRuntime* runtime() const { return runtime_.get(); }
  [[nodiscard]] JSContext* context() const { return context_.get(); }
  [[nodiscard]] Value own(JSValue value) const { return {context(), value}; }
  [[nodiscard]] Value string(std::string_view text) const;
  /// What was last thrown.
  [[nodiscard]] Value exception() const { return own(JS_GetException(context())); }

  [[nodiscard]] Result<Bytecode> compile(const std::string& name, const std::string& source) const;
  /// Evaluates a module, and gives its exports.
  [[nodiscard]] Value load(const Bytecode& module) const;
  /// Like `load`, for one of the program's own modules, by its file's name.
  [[nodiscard]] Value load_own(const std::string& name) const;

 private:
  std::unique_ptr<JSRuntime, void (*)(JSRuntime*)> runtime_;
  std::unique_ptr<JSContext, void (*)(JSContext*)> context_;
};

}  // namespace quickjs
}  // namespace tickproof
