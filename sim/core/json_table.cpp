#include "sim/core/json_table.hpp"

#include <charconv>

#include "sim/core/limits.hpp"

namespace tickproof {
namespace {

class Scanner {
 public:
  explicit Scanner(std::string_view text) : rest_(text) {}

  [[nodiscard]] std::size_t left() const { return rest_.size(); }

  /// Each of these passes over white space first.
  bool sees(char mark) {
    while (!rest_.empty() && is_space(rest_.front())) rest_.remove_prefix(1);
    return rest_.starts_with(mark);
  }

  bool takes(char mark) {
    if (!sees(mark)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  bool takes(JsonTable::Item& item) {
    return takes('"') ? takes_word(item.word) : takes_number(item.number);
  }

 private:
  static bool is_space(char c) { return c == ' ' || c == '\n' || c == '\r' || c == '\t'; }
  static bool is_plain(char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; }

  bool takes_word(std::string_view& word) {
    std::size_t size = 0;
    while (size < rest_.size() && is_plain(rest_[size])) ++size;
    word = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return size > 0 && rest_.starts_with('"') && takes('"');
  }

  bool takes_number(std::int64_t& number) {
    const char* first = rest_.data();
    const auto [end, error] = std::from_chars(first, first + rest_.size(), number);
    const std::string_view digits(first, end);
    rest_.remove_prefix(digits.size());
    // JSON allows no zero in front.
    return error == std::errc() && (digits.size() == 1 || digits[number < 0 ? 1 : 0] > '0');
  }

  std::string_view rest_;
};

}  // namespace

std::optional<std::size_t> JsonTable::scan(std::string_view text) {
  Scanner scanner(text);
  while (!scanner.sees(']')) {
    if ((rows() > 0 && !scanner.takes(',')) || !scanner.takes('[')) return std::nullopt;
    do {
      if (values() >= limits::json_values || !scanner.takes(items_.emplace_back())) {
        return std::nullopt;
      }
    } while (scanner.takes(','));
    if (!scanner.takes(']')) return std::nullopt;
    row_starts_.push_back(items_.size());
  }
  return text.size() - scanner.left();
}

}  // namespace tickproof
