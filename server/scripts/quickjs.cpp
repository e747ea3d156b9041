#include "server/scripts/quickjs.hpp"

#include <ctime>
#include <mutex>
#include <set>

#include <algorithm>
#include "server/scripts/js_runtime.hpp"
#include "sim/core/limits.hpp"
#include "sim/script/math.hpp"

namespace tickproof::quickjs {
namespace {

/// QuickJS asks whether to stop after each so many steps.
constexpr std::int64_t steps_per_poll = 10'000;
/// A step can be a built-in function that takes long, so a call is also bounded in CPU time. This
/// is some fifty times what a plain step takes.
constexpr std::int64_t most_ns_per_step = 1000;
constexpr std::size_t most_refusal_codes = 256;

std::int64_t cpu_time_ns() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return (now.tv_sec * std::int64_t{1'000'000'000}) + now.tv_nsec;
}

class Instance final : public ScriptInstance {
 public:
  /// The host is what the function `maker` of the module `module` gives.
  Instance(Runtime::Use use, const char* module, const char* maker, const Bytecode& rules,
           Print print)
      : js_(use), print_(std::move(print)), host_(make_host(js_.load_own(module)[maker], rules)) {
    for (const std::string_view name : host_call_names)
      functions_.push_back(host_[std::string(name).c_str()]);
    JS_SetContextOpaque(js_.context(), this);
    JS_SetInterruptHandler(js_.runtime(), poll, this);
    limit_memory();
  }

  Result<ScriptAnswer> call(const ScriptRequest& request) override {
    const std::scoped_lock lock(mutex_);
    if (request.call == HostCall::copy || request.call == HostCall::drop) {
      copies_ += request.call == HostCall::copy ? 1 : -1;
      limit_memory();
    }
    return run(functions_[static_cast<std::size_t>(request.call)], request);
  }

  Result<ScriptAnswer> describe() {
    Random random({}, 0);
    return run(host_["describe"], {.random = &random, .most_steps = limits::script_start_steps});
  }

  std::size_t bytes() override {
    const std::scoped_lock lock(mutex_);
    JSMemoryUsage usage{};
    JS_ComputeMemoryUsage(js_.runtime(), &usage);
    return static_cast<std::size_t>(usage.malloc_size);
  }

  std::string_view keep(std::string code) override {
    const std::scoped_lock lock(mutex_);
    if (codes_.size() >= most_refusal_codes && !codes_.contains(code)) return "refused";
    return *codes_.insert(std::move(code)).first;
  }

 private:
  static Instance& of(JSContext* context) {
    return *static_cast<Instance*>(JS_GetContextOpaque(context));
  }

  static JSValue below(JSContext* context, JSValue /*self*/, int /*count*/, JSValue* args) {
    Random* random = of(context).random_;
    std::uint32_t bound = 0;
    if (JS_ToUint32(context, &bound, args[0]) < 0) return JS_EXCEPTION;
    return JS_NewInt64(context,
                       random != nullptr && bound > 0 ? std::int64_t{random->below(bound)} : -1);
  }

  static JSValue fraction(JSContext* context, JSValue /*self*/, int /*count*/, JSValue* /*args*/) {
    Random* random = of(context).random_;
    return JS_NewFloat64(context, random != nullptr ? random_fraction(*random) : -1);
  }

  /// `Math.hypot` is the one function that takes any number of arguments.
  static JSValue hypot(JSContext* context, JSValue /*self*/, int count, JSValue* args) {
    static const auto of_two =
        std::ranges::find(script_math(), "hypot", &MathFunction::name)->of_two;
    double length = 0;
    for (const JSValue& arg : std::span(args, static_cast<std::size_t>(count))) {
      double side = 0;
      if (JS_ToFloat64(context, &side, arg) < 0) return JS_EXCEPTION;
      length = of_two(length, side);
    }
    return JS_NewFloat64(context, length);
  }

  static JSValue print(JSContext* context, JSValue /*self*/, int /*count*/, JSValue* args) {
    if (const Print& to = of(context).print_)
      to(Value(context, JS_DupValue(context, args[0])).text());
    return JS_UNDEFINED;
  }

  /// Tells QuickJS whether to stop the call.
  static int poll(JSRuntime* /*runtime*/, void* data) {
    Instance& self = *static_cast<Instance*>(data);
    const std::int64_t now_ns = cpu_time_ns();
    if (self.steps_ == 0) self.polled_first_ns_ = now_ns;
    self.steps_ += steps_per_poll;
    self.was_stopped_ = self.steps_ > self.most_steps_ ||
                        now_ns - self.polled_first_ns_ > self.most_steps_ * most_ns_per_step;
    return self.was_stopped_ ? 1 : 0;
  }

  [[nodiscard]] Value make_host(const Value& maker, const Bytecode& rules) const {
    JSContext* context = js_.context();
    Value math = js_.own(JS_NewObject(context));
    for (const MathFunction& function : script_math()) {
      const std::string name(function.name);
      const bool takes_one = function.of_one != nullptr;
      const auto pointer = takes_one ? JSCFunctionType{.f_f = function.of_one}
                                     : JSCFunctionType{.f_f_f = function.of_two};
      JS_SetPropertyStr(context, math.get(), name.c_str(),
                        JS_NewCFunction2(context, pointer.generic, name.c_str(), takes_one ? 1 : 2,
                                         takes_one ? JS_CFUNC_f_f : JS_CFUNC_f_f_f, 0));
    }
    JS_SetPropertyStr(context, math.get(), "hypot", JS_NewCFunction(context, hypot, "hypot", 2));
    const Value natives = js_.own(JS_NewObject(context));
    JS_SetPropertyStr(context, natives.get(), "math", math.release());
    for (const auto& [name, function] :
         {std::pair("below", &below), {"fraction", &fraction}, {"print", &print}}) {
      JS_SetPropertyStr(context, natives.get(), name, JS_NewCFunction(context, function, name, 1));
    }
    const Value compiled = js_.load(rules);
    std::array args{compiled.get(), natives.get()};
    return maker.call(args);
  }

  /// A viewer keeps dozens of copies of a state, which must not count against the script.
  void limit_memory(std::size_t spare_bytes = 0) const {
    const auto copies = static_cast<std::size_t>(std::max(copies_, 0));
    JS_SetMemoryLimit(js_.runtime(),
                      limits::script_memory_bytes + (copies * limits::mebibyte) + spare_bytes);
  }

  Result<ScriptAnswer> run(const Value& function, const ScriptRequest& request) {
    JS_UpdateStackTop(js_.runtime());
    random_ = request.random;
    most_steps_ = request.most_steps;
    steps_ = 0;
    was_stopped_ = false;
    std::array<JSValue, 11> args{};
    std::size_t count = 0;
    for (const std::int64_t number : request.numbers)
      args[count++] = JS_NewInt64(js_.context(), number);
    const Value text = request.text.empty() ? js_.own(JS_UNDEFINED) : js_.string(request.text);
    if (text.threw()) return explain();
    if (!request.text.empty()) args[count++] = text.get();

    const Value result = function.call(std::span(args).first(count));
    if (result.threw()) return explain();
    ScriptAnswer answer{.steps = steps_};
    if (JS_IsString(result.get()) != 0) {
      answer.text = result.text();
    } else if (JS_IsNumber(result.get()) != 0) {
      JS_ToInt64(js_.context(), &answer.number, result.get());
    }
    return answer;
  }

  Failure explain() {
    const Value error = js_.exception();
    limit_memory(limits::mebibyte);
    std::string bound;
    steps_ = 0;
    if (was_stopped_) {
      bound = "this takes too long. One call may take " + std::to_string(most_steps_) +
              " steps; is there an endless loop?";
    } else if (JS_IsNull(error.get()) != 0 || error.text() == "InternalError: out of memory") {
      // QuickJS throws null if it has no memory left for an error.
      bound = "out of memory. A run may take " +
              std::to_string(limits::script_memory_bytes / limits::mebibyte) + " MiB";
    }
    const Value cause = js_.string(bound);
    std::array args{error.get(), cause.get()};
    const Value words = host_["explain"].call(args);
    limit_memory();
    return failure_in(JS_IsString(words.get()) != 0 ? words.text() : "");
  }

  Runtime js_;
  Print print_;
  Value host_;
  std::vector<Value> functions_;
  std::mutex mutex_;
  std::set<std::string> codes_;
  int copies_ = 0;

  // These belong to the call that is under way.
  Random* random_ = nullptr;
  std::int64_t steps_ = 0;
  std::int64_t most_steps_ = 0;
  std::int64_t polled_first_ns_ = 0;
  bool was_stopped_ = false;
};

}  // namespace

Result<std::string> compile(const std::string& file, const std::string& source) {
  const Runtime js(Runtime::Use::tools);
  const Value name = js.string(file);
  const Value text = js.string(source);
  std::array args{name.get(), text.get()};
  const Value result = js.load_own("compile.js")["compile"].call(args);
  if (result.threw()) return Failure{"bad_content", file + ":1: " + js.exception().text()};
  return result.text();
}

Result<Bytecode> bytecode_of(const std::string& code) {
  return Runtime(Runtime::Use::tools).compile("rules.js", code);
}

Result<std::string> describe(const Bytecode& rules) {
  auto answer =
      Instance(Runtime::Use::describing, "describe.js", "createDescriber", rules, {}).describe();
  if (!answer) return answer.error();
  return std::move(answer->text);
}

std::shared_ptr<ScriptInstance> instantiate(const Bytecode& rules, Print print) {
  return std::make_shared<Instance>(Runtime::Use::rules, "host.js", "createHost", rules,
                                    std::move(print));
}

}  // namespace tickproof::quickjs
