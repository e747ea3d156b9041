#include "server/api/routes.hpp"
#include "server/scripts/library.hpp"

namespace tickproof::routes {
namespace {

struct ScriptHandlers {
  Reply show_rules(const Call& call) const {
    const auto loaded = library.find(call.subject);
    if (!loaded) return no_such_script(call);
    return as_module((*loaded)->files.rules, call);
  }

  Reply show_compiled_rules(const Call& call) const {
    const auto loaded = library.find(call.subject);
    if (!loaded) return no_such_script(call);
    return as_module((*loaded)->browser_code, call);
  }

  Reply show_drawing(const Call& call) const {
    const auto loaded = library.find(call.subject);
    if (!loaded) return no_such_script(call);
    const auto& drawing = (*loaded)->files.drawing;
    if (!drawing) return Failure{"not_found", "this game has no draw.js"};
    return as_module(*drawing, call);
  }

  static Failure no_such_script(const Call& call) {
    return {"not_found", "this server has never served the script " + quote(call.subject)};
  }

  static HttpResponse as_module(const std::string& code, const Call& call) {
    return with_etag(
        {200, "text/javascript; charset=utf-8", code, {{"Access-Control-Allow-Origin", "*"}}, true},
        call.request);
  }

  const ScriptLibrary& library;
};

}  // namespace

Routes script_routes(const ScriptLibrary& library) {
  const auto to = methods_of(ScriptHandlers{library});
  return {
      {"GET", "/api/v1/scripts/*", to(&ScriptHandlers::show_rules)},
      {"GET", "/api/v1/scripts/*/compiled-rules.js", to(&ScriptHandlers::show_compiled_rules)},
      {"GET", "/api/v1/scripts/*/draw.js", to(&ScriptHandlers::show_drawing)},
  };
}

}  // namespace tickproof::routes
