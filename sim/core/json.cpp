#include "sim/core/json.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <optional>
#include <utility>
#include <vector>

#include "sim/core/json_table.hpp"
#include "sim/core/json_writer.hpp"
#include "sim/core/limits.hpp"
#include "sim/core/utf16.hpp"

namespace tickproof {
namespace {

/// The usual slips in a file that was written by hand, as the end of a sentence.
std::string_view likely_slip(std::string_view before, std::string_view rest) {
  const std::size_t last = before.find_last_not_of(" \t\r\n");
  const bool closes = rest.starts_with(']') || rest.starts_with('}');
  if (closes && last != std::string_view::npos && before[last] == ',') {
    return "; the last item must not have a comma after it";
  }
  if (rest.starts_with("//") || rest.starts_with("/*") || rest.starts_with('#')) {
    return "; JSON has no comments";
  }
  if (rest.starts_with('\'') || rest.starts_with("\u201C") || rest.starts_with("\u201D")) {
    return "; text must be in straight double quotes";
  }
  return rest.starts_with("\u00A0") ? "; that is a no-break space, and must be a plain one" : "";
}

Failure syntax_failure(std::string_view text, std::size_t offset, bool is_utf8 = true) {
  if (text.find_first_not_of(" \t\r\n") == std::string_view::npos) {
    return {"damaged", "there is no JSON here: it is empty"};
  }
  if (offset >= text.size()) {
    return {"damaged", "the JSON is cut off after " + std::to_string(text.size()) + " bytes"};
  }
  const std::string_view before = text.substr(0, offset);
  const std::size_t line_start = before.rfind('\n') + 1;  // npos wraps to 0
  const std::string_view cause = is_utf8 ? likely_slip(before, text.substr(offset))
                                         : "; it must be saved as UTF-8, and not as ANSI";
  return {"damaged", "this is not valid JSON: see line " +
                         std::to_string(std::ranges::count(before, '\n') + 1) + ", column " +
                         std::to_string(offset - line_start + 1) + std::string(cause)};
}

/// The list that `parse_json_in_parts` takes apart.
struct LongList {
  std::string_view key;
  const std::function<void(const Json&)>* visit = nullptr;
};

/// Builds the tree from the library's parse events. Its own builder has no bounds, and lets the
/// last of two equal keys win, so that two readers could see two scores in one file.
class StrictBuilder {
 public:
  StrictBuilder(std::string_view text, Json& root, LongList list)
      : text_(text), slot_(&root), list_(list) {}

  bool null() { return place(nullptr) != nullptr; }
  bool boolean(bool value) { return place(value) != nullptr; }
  bool number_integer(Json::number_integer_t value) { return place(value) != nullptr; }
  bool number_unsigned(Json::number_unsigned_t value) { return place(value) != nullptr; }
  bool string(std::string& value) { return place(std::move(value)) != nullptr; }
  static bool binary(Json::binary_t& /*value*/) { return false; }

  bool number_float(Json::number_float_t value, const std::string& /*spelling*/) {
    constexpr auto largest = static_cast<Json::number_float_t>(limits::json_integer);
    if (value >= -largest && value <= largest) {
      const auto whole = static_cast<std::int64_t>(value);
      if (static_cast<Json::number_float_t>(whole) == value) return number_integer(whole);
    }
    return place(value) != nullptr;
  }

  bool start_array(std::size_t /*size*/) { return open(Json::array()); }
  bool end_array() { return close(); }

  bool start_object(std::size_t /*size*/) {
    if (in_long_list()) values_outside_ = std::exchange(values_, 0);
    return open(Json::object());
  }

  bool end_object() {
    close();
    if (in_long_list()) {
      auto& items = open_.back()->get_ref<Json::array_t&>();
      (*list_.visit)(items.back());
      items.pop_back();
      values_ = values_outside_;
    }
    return true;
  }

  bool key(std::string& name) {
    if (list_.visit == nullptr && ++keys_ > limits::json_keys) {
      return too_many("keys", limits::json_keys);
    }
    if (open_.size() == 1) under_long_list_ = list_.visit != nullptr && name == list_.key;
    const auto [member, is_new] = open_.back()->emplace(name, nullptr);
    if (!is_new) failure_ = {"damaged", "the key " + quote(name) + " appears twice"};
    slot_ = &*member;
    return is_new;
  }

  bool parse_error(std::size_t bytes_read, const std::string& token, const Json::exception& error) {
    constexpr int number_overflow = 406;
    const bool is_utf8 =
        std::string_view(error.what()).find("ill-formed UTF-8") == std::string_view::npos;
    failure_ = error.id == number_overflow
                   ? Failure{"damaged", "the number " + quote(token) + " is out of range"}
                   : syntax_failure(text_, bytes_read - 1, is_utf8);
    return false;
  }

  [[nodiscard]] const Failure& failure() const { return failure_; }
  [[nodiscard]] std::size_t depth() const { return open_.size(); }
  [[nodiscard]] std::size_t values() const { return values_; }

 private:
  [[nodiscard]] bool in_long_list() const {
    return under_long_list_ && open_.size() == 2 && open_.back()->is_array();
  }

  Json* place(Json value) {
    if (++values_ > limits::json_values) {
      too_many("values", limits::json_values);
      return nullptr;
    }
    if (!open_.empty() && open_.back()->is_array()) slot_ = &open_.back()->emplace_back();
    *slot_ = std::move(value);
    return slot_;
  }

  bool open(Json container) {
    if (open_.size() == limits::json_depth) return too_many("levels", limits::json_depth);
    open_.push_back(place(std::move(container)));
    return open_.back() != nullptr;
  }

  bool close() {
    open_.pop_back();
    return true;
  }

  bool too_many(const std::string& what, std::size_t limit) {
    failure_ = {"too_large", "the JSON has more than " + std::to_string(limit) + " " + what};
    return false;
  }

  std::string_view text_;
  Json* slot_;
  std::vector<Json*> open_;
  LongList list_;
  bool under_long_list_ = false;
  std::size_t keys_ = 0;
  std::size_t values_ = 0;
  /// Those of the rest, while an item of the long list is being read.
  std::size_t values_outside_ = 0;
  Failure failure_;
};

/// Feeds the library from a text of which somebody else may also take a part. Null is the end.
struct SharedCursor {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = char;

  char operator*() const { return rest->front(); }
  SharedCursor& operator++() {
    rest->remove_prefix(1);
    return *this;
  }
  bool operator==(const SharedCursor& /*end*/) const { return rest->empty(); }

  std::string_view* rest = nullptr;
};

/// When the library has read a table's opening bracket, this moves it on to the closing one.
class TableBuilder : public StrictBuilder {
 public:
  TableBuilder(std::string_view& rest, Json& root, std::string_view within,
               std::span<JsonTable> tables)
      : StrictBuilder(rest, root, {}), rest_(&rest), within_(within), tables_(tables) {}

  bool key(std::string& name) {
    if (depth() == 1) is_within_ = name == within_;
    const auto named = std::ranges::find(tables_, name, &JsonTable::key);
    const bool is_in_place = within_.empty() ? depth() == 1 : depth() == 2 && is_within_;
    awaited_ = is_in_place && named != tables_.end() ? &*named : nullptr;
    awaited_after_ = values();
    return StrictBuilder::key(name);
  }

  bool start_array(std::size_t size) {
    if (awaited_ != nullptr && values() == awaited_after_) {
      const auto length = awaited_->scan(*rest_);
      if (!length) return false;
      rest_->remove_prefix(*length);
    }
    return StrictBuilder::start_array(size);
  }

 private:
  std::string_view* rest_;
  std::string_view within_;
  std::span<JsonTable> tables_;
  bool is_within_ = false;
  /// The table that the last key named, and how many values there were before its own.
  JsonTable* awaited_ = nullptr;
  std::size_t awaited_after_ = 0;
};

Result<JsonDocument> parse(std::string_view text, LongList list) {
  const std::optional<std::string> converted = utf8_from_utf16(text);
  if (converted) text = *converted;

  // The library stops reading at a zero byte, and would overlook whatever follows.
  if (const std::size_t zero = text.find('\0'); zero != std::string_view::npos) {
    return syntax_failure(text, zero);
  }
  auto root = std::make_shared<Json>();
  StrictBuilder builder(text, *root, list);
  if (!Json::sax_parse(text, &builder)) return builder.failure();
  return JsonDocument(std::move(root));
}

}  // namespace

Result<JsonDocument> parse_json(std::string_view text) { return parse(text, {}); }

Result<JsonDocument> parse_json_in_parts(std::string_view text, std::string_view list,
                                         const std::function<void(const Json&)>& visit) {
  return parse(text, {list, &visit});
}

JsonDocument parse_json_with_tables(std::string_view text, std::string_view within,
                                    std::span<JsonTable> tables) {
  if (text.find('\0') != std::string_view::npos) return nullptr;
  auto root = std::make_shared<Json>();
  TableBuilder builder(text, *root, within, tables);
  if (!Json::sax_parse(SharedCursor{&text}, SharedCursor{}, &builder)) return nullptr;
  std::size_t values = builder.values();
  for (const JsonTable& table : tables) values += table.values();
  return values <= limits::json_values ? root : nullptr;
}

std::string dump_json(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace tickproof
