#pragma once

#include "sim/core/bot.hpp"
#include "tests/support/trial.hpp"

namespace tickproof::test {

/// A run of Deniable on a map of the test's own.
class Walk : public Trial {
 public:
  explicit Walk(const std::vector<std::string>& rows) : Trial("deniable", {{"map", rows}}) {}
  explicit Walk(std::initializer_list<std::string> rows) : Walk(std::vector(rows)) {}

  /// Moves by their initials, each of which must be accepted.
  void go(std::string_view initials) {
    for (const char initial : initials) {
      const std::size_t which = std::string_view("udlr").find(initial);
      ASSERT_EQ(act(std::array{"up", "down", "left", "right"}.at(which)), "") << picture();
    }
  }

  /// The people alone, with `/` between rows. Those who stand are in lower case.
  [[nodiscard]] std::string picture() const {
    const Json seen = view();
    const std::size_t width = seen["map"][0].get<std::string>().size();
    std::string rows;
    for (std::size_t y = 0; y < seen["map"].size(); ++y) rows += std::string(width, '.') + "/";
    for (int number = 0; const Json& person : seen["people"]) {
      const bool walks = std::ranges::count(seen["file"].get<std::vector<int>>(), number++) > 0;
      const char initial = person["role"].get<std::string>().front();
      const char sign = walks ? static_cast<char>(std::toupper(initial)) : initial;
      const auto [x, y] = person["at"].get<std::array<std::size_t, 2>>();
      rows[(y * (width + 1)) + x] = sign == 'h' ? '@' : sign;
    }
    rows.pop_back();
    return rows;
  }

  [[nodiscard]] Json hint() const {
    const Position& position = match.position();
    return Json::parse(position.descriptor().answer_hint(position.game()));
  }
};

}  // namespace tickproof::test
