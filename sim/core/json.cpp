#include "sim/core/json.hpp"

// A namespace of our own, since a program that embeds this library may use another RapidJSON.
#define RAPIDJSON_NAMESPACE tickproof_rapidjson
#include <rapidjson/memorystream.h>
#include <rapidjson/reader.h>

#include <algorithm>
#include <charconv>
#include <nlohmann/json.hpp>
#include <optional>
#include <utility>
#include <vector>

#include "sim/core/json_writer.hpp"
#include "sim/core/limits.hpp"
#include "sim/core/utf16.hpp"

namespace tickproof {
namespace {

namespace rapid = tickproof_rapidjson;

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

Failure out_of_range(std::string_view number) {
  return {"damaged", "the number " + quote(number) + " is out of range"};
}

Failure failure_of(const rapid::ParseResult& error, std::string_view text) {
  const std::string_view rest = text.substr(std::min(error.Offset(), text.size()));
  switch (error.Code()) {
    case rapid::kParseErrorNumberTooBig:
      return out_of_range(rest.substr(0, rest.find_first_not_of("+-.0123456789Ee")));
    case rapid::kParseErrorStringEscapeInvalid:
    case rapid::kParseErrorStringUnicodeEscapeInvalidHex:
    case rapid::kParseErrorStringUnicodeSurrogateInvalid:
      // A file that is cut off in the middle of a character has no other fault.
      if (rest.find('"') == std::string_view::npos) return syntax_failure(text, text.size());
      [[fallthrough]];
    default:
      return syntax_failure(text, error.Offset());
  }
}

/// Where the text first fails to be UTF-8, if it does.
std::optional<std::size_t> first_invalid_byte(std::string_view text) {
  rapid::MemoryStream bytes(text.data(), text.size());
  for (unsigned character = 0; bytes.Tell() < text.size();) {
    const std::size_t start = bytes.Tell();
    if (!rapid::UTF8<>::Decode(bytes, &character)) return start;
  }
  return std::nullopt;
}

/// What is to be kept out of the tree, for `parse_json_in_parts` or `parse_json_with_rows`.
struct Streaming {
  /// The member of the root that is, or that holds, the long list.
  std::string_view member;
  const std::function<void(const Json&)>* visit_object = nullptr;
  const JsonRowReader* take_row = nullptr;
};

/// Builds nlohmann's tree from RapidJSON's parse events, which come several times as fast as its
/// own. It adds bounds, and refuses a key that appears twice, with which two readers could see two
/// scores in one file.
class StrictBuilder : public rapid::BaseReaderHandler<rapid::UTF8<>, StrictBuilder> {
 public:
  StrictBuilder(Json& root, std::string_view text, Streaming streaming)
      : slot_(&root), text_(text), streaming_(streaming) {}

  bool Null() { return place(nullptr); }
  bool Bool(bool value) { return place(value); }

  bool RawNumber(const char* digits, rapid::SizeType size, bool /*copy*/) {
    std::int64_t whole = 0;
    const auto [end, error] = std::from_chars(digits, digits + size, whole);
    if (error != std::errc() || end != digits + size) return place_fraction({digits, size});
    Json* slot = next_slot();
    if (slot == nullptr) return false;
    if (slot->type() == Json::value_t::number_integer) {
      slot->get_ref<Json::number_integer_t&>() = whole;
    } else {
      *slot = whole;
    }
    return true;
  }

  bool String(const char* bytes, rapid::SizeType size, bool /*copy*/) {
    const std::string_view value(bytes, size);
    Json* slot = is_text(value) ? next_slot() : nullptr;
    if (slot == nullptr) return false;
    if (slot->is_string()) {
      slot->get_ref<std::string&>() = value;
    } else {
      *slot = value;
    }
    return true;
  }

  bool StartArray() {
    if (!open_.empty() && open_.back() == rows_ && rows_->empty()) {
      cells_ = 0;
      open_.push_back(&row_);
      return count_value();
    }
    const bool has_rows = streaming_.take_row != nullptr && is_in_owner();
    if (!open(Json::array())) return false;
    if (has_rows) rows_ = open_.back();
    return true;
  }

  bool EndArray(rapid::SizeType /*size*/) {
    const bool is_row = open_.back() == &row_;
    open_.pop_back();
    if (!is_row) return true;
    const auto row = std::span(*row_items_).first(cells_);
    if (!(*streaming_.take_row)(*open_[open_.size() - 2], rows_key_, row)) {
      rows_->push_back(Json::array_t(row.begin(), row.end()));
    }
    return true;
  }

  bool StartObject() {
    if (is_in_list_of_objects()) values_outside_ = std::exchange(values_, 0);
    return open(Json::object());
  }

  bool EndObject(rapid::SizeType /*size*/) {
    open_.pop_back();
    if (is_in_list_of_objects()) {
      auto& items = open_.back()->get_ref<Json::array_t&>();
      (*streaming_.visit_object)(items.back());
      items.pop_back();
      values_ = values_outside_;
    }
    return true;
  }

  bool Key(const char* bytes, rapid::SizeType size, bool /*copy*/) {
    const std::string_view name(bytes, size);
    if (!is_text(name)) return false;
    if (streaming_.visit_object == nullptr && ++keys_ > limits::json_keys) {
      return too_many("keys", limits::json_keys);
    }
    if (open_.size() == 1) is_under_member_ = name == streaming_.member;
    const auto [member, is_new] = open_.back()->get_ref<Json::object_t&>().emplace(name, nullptr);
    if (!is_new) failure_ = {"damaged", "the key " + quote(name) + " appears twice"};
    if (is_in_owner()) rows_key_ = member->first;
    slot_ = &member->second;
    return is_new;
  }

  [[nodiscard]] const Failure& failure() const { return failure_; }

 private:
  [[nodiscard]] bool is_in_list_of_objects() const {
    return streaming_.visit_object != nullptr && is_under_member_ && open_.size() == 2 &&
           open_.back()->is_array();
  }

  /// Whether the innermost open value is the object whose lists of rows are streamed.
  [[nodiscard]] bool is_in_owner() const {
    const bool is_deep_enough =
        streaming_.member.empty() ? open_.size() == 1 : open_.size() == 2 && is_under_member_;
    return is_deep_enough && open_.back()->is_object();
  }

  bool is_text(std::string_view text) {
    const auto is_ascii = [](unsigned char byte) { return byte < 0x80; };
    return std::ranges::all_of(text, is_ascii) || is_unicode(text);
  }

  bool is_unicode(std::string_view text) {
    if (!first_invalid_byte(text)) return true;
    // If the file itself is sound, the fault came from an escape such as \uDC00.
    const auto offset = first_invalid_byte(text_);
    failure_ = offset ? syntax_failure(text_, *offset, false)
                      : Failure{"damaged",
                                "this is not valid JSON: a \\u escape is only half of a character"};
    return false;
  }

  bool count_value() {
    return ++values_ <= limits::json_values || too_many("values", limits::json_values);
  }

  /// Where the next value goes. Null past the limit.
  Json* next_slot() {
    if (!count_value()) return nullptr;
    // The cells of the last row are written over, so a row allocates nothing.
    if (!open_.empty() && open_.back() == &row_ && cells_++ < row_items_->size())
      return &(*row_items_)[cells_ - 1];
    return new_slot();
  }

  Json* new_slot() {
    if (open_.empty() || !open_.back()->is_array()) return slot_;
    return &open_.back()->get_ref<Json::array_t&>().emplace_back();
  }

  bool place(Json value) {
    Json* slot = next_slot();
    if (slot != nullptr) *slot = std::move(value);
    return slot != nullptr;
  }

  /// Reads a number that is not a plain 64-bit integer. nlohmann converts it, since RapidJSON's own
  /// conversion is not exact.
  bool place_fraction(std::string_view digits) {
    Json number = Json::parse(digits, nullptr, false);
    if (number.is_discarded()) {
      failure_ = out_of_range(digits);
      return false;
    }
    constexpr auto largest = static_cast<Json::number_float_t>(limits::json_integer);
    if (const auto value = number.get<Json::number_float_t>();
        value >= -largest && value <= largest) {
      const auto whole = static_cast<std::int64_t>(value);
      if (static_cast<Json::number_float_t>(whole) == value) number = whole;
    }
    return place(std::move(number));
  }

  bool open(Json container) {
    if (open_.size() >= limits::json_depth) return too_many("levels", limits::json_depth);
    Json* slot = next_slot();
    if (slot == nullptr) return false;
    *slot = std::move(container);
    open_.push_back(slot);
    return true;
  }

  bool too_many(const std::string& what, std::size_t limit) {
    failure_ = {"too_large", "the JSON has more than " + std::to_string(limit) + " " + what};
    return false;
  }

  Json* slot_;
  std::string_view text_;
  std::vector<Json*> open_;
  Streaming streaming_;
  bool is_under_member_ = false;
  std::size_t keys_ = 0;
  std::size_t values_ = 0;
  /// The count of the rest of the document, while an object of the long list is being read.
  std::size_t values_outside_ = 0;

  /// The latest list whose rows are streamed, and the row that is being read.
  Json* rows_ = nullptr;
  std::string_view rows_key_;
  Json row_ = Json::array();
  Json::array_t* row_items_ = row_.get_ptr<Json::array_t*>();
  std::size_t cells_ = 0;
  Failure failure_;
};

Result<JsonDocument> parse(std::string_view text, Streaming streaming) {
  const std::optional<std::string> converted = utf8_from_utf16(text);
  if (converted) text = *converted;
  // The library stops reading at a zero byte, and would overlook whatever follows.
  if (const std::size_t zero = text.find('\0'); zero != std::string_view::npos) {
    return syntax_failure(text, zero);
  }
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());

  auto root = std::make_shared<Json>();
  StrictBuilder builder(*root, text, streaming);
  // Parsing a copy in place is twice as fast as parsing the text where it is.
  std::string copy(text);
  rapid::InsituStringStream stream(copy.data());
  constexpr unsigned flags = rapid::kParseInsituFlag | rapid::kParseNumbersAsStringsFlag;
  const rapid::ParseResult parsed = rapid::Reader().Parse<flags>(stream, builder);
  if (parsed.Code() == rapid::kParseErrorTermination) return builder.failure();
  if (parsed.IsError()) return failure_of(parsed, text);
  return JsonDocument(std::move(root));
}

}  // namespace

Result<JsonDocument> parse_json(std::string_view text) { return parse(text, {}); }

Result<JsonDocument> parse_json_in_parts(std::string_view text, std::string_view list,
                                         const std::function<void(const Json&)>& visit) {
  return parse(text, {.member = list, .visit_object = &visit});
}

Result<JsonDocument> parse_json_with_rows(std::string_view text, std::string_view within,
                                          const JsonRowReader& take) {
  return parse(text, {.member = within, .take_row = &take});
}

std::string dump_json(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace tickproof
