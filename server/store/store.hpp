#pragma once

#include <concepts>
#include <cstdint>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <variant>
#include <vector>

namespace tickproof {

/// The database cannot be reached, read or written. The text is for the operator.
class StoreError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// What stands at one `?` of a statement. It does not own its text.
struct SqlValue {
  SqlValue(std::integral auto number) : held(static_cast<std::int64_t>(number)) {}
  SqlValue(const std::string& text) : held(&text) {}
  template <class Value>
  SqlValue(const std::optional<Value>& maybe) {
    if (maybe) held = SqlValue(*maybe).held;
  }

  std::variant<std::monostate, std::int64_t, const std::string*> held;
};

class Row {
 public:
  virtual ~Row() = default;
  [[nodiscard]] virtual bool is_null(const char* column) const = 0;
  [[nodiscard]] virtual std::int64_t integer(const char* column) const = 0;
  [[nodiscard]] virtual std::string text(const char* column) const = 0;

  [[nodiscard]] bool flag(const char* column) const { return integer(column) != 0; }
  [[nodiscard]] std::optional<std::string> optional_text(const char* column) const {
    return is_null(column) ? std::nullopt : std::optional(text(column));
  }
  [[nodiscard]] std::optional<std::int64_t> optional_integer(const char* column) const {
    return is_null(column) ? std::nullopt : std::optional(integer(column));
  }
};

/// Runs statements. Outside this folder it is only handed on, to the functions in `stored`.
class Transaction {
 public:
  using Values = std::initializer_list<SqlValue>;

  virtual ~Transaction() = default;
  /// Gives the number of rows changed.
  virtual int execute(const std::string& sql, Values values) = 0;
  /// `visit` may run other statements, but not this one.
  virtual void each(const std::string& sql, Values values,
                    const std::function<void(const Row&)>& visit) = 0;

  template <class Read>
  auto all(const std::string& sql, Values values, Read read) {
    std::vector<std::invoke_result_t<Read, const Row&>> found;
    each(sql, values, [&](const Row& row) { found.push_back(read(row)); });
    return found;
  }

  template <class Read>
  auto one(const std::string& sql, Values values, Read read) {
    std::optional<std::invoke_result_t<Read, const Row&>> found;
    each(sql, values, [&](const Row& row) { found = read(row); });
    return found;
  }

  bool any(const std::string& sql, Values values) {
    return one(sql, values, [](const Row& /*row*/) { return true; }).has_value();
  }
};

/// All that outlives the process. `read` and `write` call `work(transaction, arguments...)` and
/// give its result. They block and may throw `StoreError`, so no tick thread calls them. A write
/// is durable when it returns, and undone if `work` throws.
class Store {
 public:
  virtual ~Store() = default;

  auto read(const auto& work, const auto&... arguments) {
    return call(Access::read, work, arguments...);
  }
  auto write(const auto& work, const auto&... arguments) {
    return call(Access::write, work, arguments...);
  }

 protected:
  enum class Access : std::uint8_t { read, write };

  virtual void transact(Access access, const std::function<void(Transaction&)>& work) = 0;

 private:
  auto call(Access access, const auto& work, const auto&... arguments) {
    using Value = decltype(work(std::declval<Transaction&>(), arguments...));
    if constexpr (std::is_void_v<Value>) {
      transact(access, [&](Transaction& db) { work(db, arguments...); });
    } else {
      std::vector<Value> results;
      transact(access, [&](Transaction& db) { results.push_back(work(db, arguments...)); });
      return Value(std::move(results.back()));
    }
  }
};

}  // namespace tickproof
