#include "server/scripts/js_runtime.hpp"

#include <map>
#include <mutex>
#include <stdexcept>

namespace tickproof::quickjs {
namespace {

/// Each of the program's own modules is compiled once.
const Bytecode& own_bytecode(const std::string& name) {
  // Compiling a module loads those that it imports, on the same thread.
  static std::recursive_mutex mutex;
  static std::map<std::string, Bytecode> compiled;
  const std::scoped_lock lock(mutex);
  if (const auto known = compiled.find(name); known != compiled.end()) return known->second;

  std::string source(content_of(script_host_files(), name));
  source += content_of(script_tool_files(), name);
  source += content_of(acorn_files(), name + ".mjs");
  const Runtime compiler(Runtime::Use::tools);
  // Each run loads the host afresh, and only a script's own lines are ever reported.
  JS_SetStripInfo(compiler.runtime(), JS_STRIP_DEBUG);
  Result<Bytecode> made = compiler.compile(name, source);
  if (!made) throw std::logic_error("cannot compile " + name + ": " + made.error().detail);
  return compiled[name] = std::move(*made);
}

JSValue read_module(JSContext* context, const Bytecode& module) {
  return JS_ReadObject(context, module.data(), module.size(), JS_READ_OBJ_BYTECODE);
}

/// The program's own modules have different names, so their folders are left out.
char* file_name_in(JSContext* context, const char* /*importer*/, const char* path, void* /*data*/) {
  return js_strdup(context, path + (std::string_view(path).rfind('/') + 1));
}

JSModuleDef* import_module(JSContext* context, const char* name, void* /*data*/) {
  // The context keeps a reference to each of its modules.
  const Value module(context, read_module(context, own_bytecode(name)));
  return module.threw() ? nullptr : static_cast<JSModuleDef*>(JS_VALUE_GET_PTR(module.get()));
}

}  // namespace

Value Value::operator[](const char* key) const {
  return {context_, JS_GetPropertyStr(context_, value_, key)};
}

Value Value::call(std::span<JSValue> args) const {
  return {context_,
          JS_Call(context_, value_, JS_UNDEFINED, static_cast<int>(args.size()), args.data())};
}

std::string Value::text() const {
  std::size_t size = 0;
  const char* bytes = JS_ToCStringLen(context_, &size, value_);
  std::string copy(bytes != nullptr ? std::string_view(bytes, size) : "");
  JS_FreeCString(context_, bytes);
  return copy;
}

Runtime::Runtime(Use use)
    : runtime_(JS_NewRuntime(), JS_FreeRuntime),
      context_(runtime_ ? JS_NewContextRaw(runtime()) : nullptr, JS_FreeContext) {
  if (!context_) throw std::bad_alloc();
  JS_SetStripInfo(runtime(), JS_STRIP_SOURCE);
  JS_SetModuleLoaderFunc(runtime(), file_name_in, import_module, nullptr);
  // Evaluating a module gives a promise.
  for (const auto add :
       {JS_AddIntrinsicBaseObjects, JS_AddIntrinsicRegExp, JS_AddIntrinsicJSON,
        JS_AddIntrinsicMapSet, JS_AddIntrinsicTypedArrays, JS_AddIntrinsicPromise}) {
    add(context());
  }
  if (use == Use::tools) JS_AddIntrinsicEval(context());
  if (use == Use::describing) JS_AddIntrinsicProxy(context());
}

Value Runtime::string(std::string_view text) const {
  return own(JS_NewStringLen(context(), text.data(), text.size()));
}

Result<Bytecode> Runtime::compile(const std::string& name, const std::string& source) const {
  const Value module = own(JS_Eval(context(), source.c_str(), source.size(), name.c_str(),
                                   JS_EVAL_TYPE_MODULE | JS_EVAL_FLAG_COMPILE_ONLY));
  if (module.threw()) {
    const Value error = exception();
    return Failure{"bad_content", name + ":" + error["lineNumber"].text() + ": " + error.text()};
  }
  std::size_t size = 0;
  std::uint8_t* bytes = JS_WriteObject(context(), &size, module.get(), JS_WRITE_OBJ_BYTECODE);
  Bytecode copy(bytes, bytes + size);
  js_free(context(), bytes);
  return copy;
}

Value Runtime::load(const Bytecode& module) const {
  const auto must = [this](bool has_worked) {
    // No script's own code runs here, since the compiler has put all of that into a function.
    if (!has_worked)
      throw std::runtime_error("QuickJS cannot load a module: " + exception().text());
  };
  Value read = own(read_module(context(), module));
  must(!read.threw());
  auto* definition = static_cast<JSModuleDef*>(JS_VALUE_GET_PTR(read.get()));
  must(JS_ResolveModule(context(), read.get()) == 0);
  const Value done = own(JS_EvalFunction(context(), read.release()));
  must(!done.threw() && JS_PromiseState(context(), done.get()) == JS_PROMISE_FULFILLED);
  return own(JS_GetModuleNamespace(context(), definition));
}

Value Runtime::load_own(const std::string& name) const { return load(own_bytecode(name)); }

}  // namespace tickproof::quickjs
