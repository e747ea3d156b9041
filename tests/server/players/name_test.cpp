#include "server/players/name.hpp"

#include "tests/support/runs.hpp"

namespace tickproof::test {
namespace {

std::string key_of(std::string_view text) { return value_of(Name::from_text(text)).key; }

std::string repeated(const std::string& text, int times) {
  std::string whole;
  while (times-- > 0) whole += text;
  return whole;
}

TEST(Name, AnyScriptAndAnyPunctuationIsKeptAsWritten) {
  for (const char* text :
       {"Zoë", "李小龍", "می\u200Cخواهم", "👩\u200D🚀", "❤\uFE0F", "<b>'; --", "=1+1"}) {
    EXPECT_EQ(value_of(Name::from_text(text)).shown, text);
  }
}

TEST(Name, SpacesAreTrimmedAndCollapsedAndAccentsComposed) {
  EXPECT_EQ(value_of(Name::from_text("  Zoe\u0308 \u00A0\u3000B ")).shown, "Zoë B");
}

TEST(Name, CaseWidthAndJoinersDoNotMakeANewOne) {
  EXPECT_EQ(key_of("STRASSE"), key_of("Straße"));
  EXPECT_EQ(key_of("Ａｄａ"), key_of("ada"));
  EXPECT_EQ(key_of("A\u200Dda"), key_of("ada"));
  EXPECT_NE(key_of("Zoë"), key_of("Zoe"));
}

TEST(Name, LengthCountsCharactersAsPeopleSeeThem) {
  EXPECT_TRUE(Name::from_text(repeated("👩\u200D🚀", 24)));
  EXPECT_THAT(failure_of(Name::from_text(repeated("a", 25))), HasSubstr("at most 24 characters"));
  EXPECT_THAT(failure_of(Name::from_text("q" + repeated("\u0301", 50))),
              HasSubstr("so many marks"));
}

TEST(Name, BlankAndInvisibleOnesAreRefused) {
  const std::string right_to_left_override{'\xE2', '\x80', '\xAE'};
  for (const std::string& text : std::vector<std::string>{"", "   ", "a\nb", std::string("a\0b", 3),
                                                          "a" + right_to_left_override, "\u200D",
                                                          "\u3164", "\u2800", "a\u200Bb", "\xFF"}) {
    EXPECT_THAT(failure_of(Name::from_text(text)), HasSubstr("bad_name")) << quote(text);
  }
}

}  // namespace
}  // namespace tickproof::test
