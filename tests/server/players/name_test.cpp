#include <fmt/core.h>

#include "server/base/name.hpp"

#include "server/base/unicode.hpp"
#include "tests/support/test_tournament.hpp"

namespace tickproof::test {
namespace {

std::string key_of(std::string_view text) { return value_of(Name::from_text(text)).key; }

std::string repeated(const std::string& text, int times) {
  std::string whole;
  while (times-- > 0) whole += text;
  return whole;
}

TEST(Name, AnyScriptAndAnyPunctuationIsKeptAsWritten) {
  for (const char* text : {"Zoë", "李小龍", "می\u200Cخواهم", "👩\u200D🚀", "❤\uFE0F", "<b>'; --",
                           "=1+1", "葛\U000E0100城", "ᠠ\u180B"}) {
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
  for (const std::string& text : std::vector<std::string>{
           "", "   ", "a\nb", std::string("a\0b", 3), "a" + right_to_left_override, "\u200D",
           "\u3164", "\u2800", "\xFF", "\uFFFC", "\U0001D159", "\u0335", " \u0301 \u200B"}) {
    EXPECT_THAT(failure_of(Name::from_text(text)), HasSubstr("bad_name")) << quote(text);
  }
}

TEST(Name, MarksThatCameAlongWithAPasteAreDropped) {
  for (const char32_t mark : std::u32string{0x200B, 0x200E, 0x200F, 0x202A, 0x202C, 0x202D, 0x2066,
                                            0xAD, 0xFEFF, 0xFFFC}) {
    const std::string stray = unicode::encoded({&mark, 1});
    EXPECT_EQ(value_of(Name::from_text(fmt::format("{0}Ada {0} La{0}ne{0}", stray))).shown,
              "Ada Lane");
  }
}

TEST(Name, ASearchForgivesAccentsCaseAndPunctuation) {
  for (const auto& [name, typed] :
       std::vector<std::pair<const char*, const char*>>{{"İpek", "ipek"},
                                                        {"Işık", "ISIK"},
                                                        {"José", "jose"},
                                                        {"O'Dell", "O’Dell"},
                                                        {"O’Dell", "odell"},
                                                        {"O'Dell", "O´Dell"},
                                                        {"Łukasz Søren", "lukasz soren"},
                                                        {"Nguyễn Đức", "nguyen duc"},
                                                        {"Mary–Jane", "mary jane"},
                                                        {"Алёна", "алена"},
                                                        {"Σοφία", "ΣΟΦΙΑ"}}) {
    EXPECT_EQ(search_key(name), search_key(typed));
  }
  EXPECT_NE(search_key("李小龍"), search_key("王小龍"));
}

class NamesInUse : public testing::Test {
 protected:
  int sign_up(const char* name) { return server.post("/players", {{"name", name}}).status; }

  TestServer server;
};

TEST_F(NamesInUse, ALookAlikeIsTakenForAccountsAndInATournament) {
  const TestTournament contest(server, snake_hour());
  for (const char* name : {"Alice", "Hugo", "Ian"}) {
    server.sign_up(name);
    contest.enter(name);
  }
  for (const char* name :
       {"\u0410lice", "\u0391lice", "Alice\uFFFC", "AIice", "\u0410LICE", "\u0397ugo"}) {
    EXPECT_EQ(sign_up(name), 409) << name;
    EXPECT_EQ(contest.post("/join", {{"name", name}}, server.sign_up()).status, 409) << name;
  }
  for (const char* name : {"Alicé", "Lan", "Алиса"}) EXPECT_EQ(sign_up(name), 201) << name;
}

TEST_F(NamesInUse, LookAlikesThatWereStoredBeforeStayValid) {
  server.sign_up("Alice");
  const Json twin = server.sign_up("Twin");
  server.tamper(
      "UPDATE players SET name = '\u0410lice', name_key = '\u0430lice' WHERE name = 'Twin'");
  server.tamper("UPDATE players SET search_key = NULL, look = NULL, lower_look = NULL");
  server.restart();
  const Json same{{"name", "\u0410lice"}, {"bot", true}};
  EXPECT_EQ(server.request("PATCH", "/api/v1/players/me", same, twin["token"]).status, 200);
  EXPECT_EQ(sign_up("\u0391lice"), 409);
}

TEST_F(NamesInUse, SearchingJoiningAndSigningInForgiveAlike) {
  const TestTournament contest(
      server, snake_hour({{"roster", {"İpek", "O'Dell", "Zoë", "Zoé", "Mamie", "Marnie"}}}));
  EXPECT_EQ(contest.get("/entrants?name=ipe").body["entrants"][0]["name"], "İpek");
  EXPECT_EQ(contest.me(contest.enter("o’dell"))["name"], "O'Dell");
  EXPECT_EQ(problem_in(contest.post("/join", {{"name", "zoe"}}, server.sign_up())),
            "403 not_on_roster");

  for (const char* name : {"José", "Jose"}) {
    const Json account = server.sign_up(name);
    const std::string password = std::string("password of ") + name;
    server.request("PUT", "/api/v1/players/me/password", {{"password", password}},
                   account["token"]);
  }
  EXPECT_EQ(
      server.post("/sessions", {{"name", "jose"}, {"password", "password of José"}}).body["name"],
      "José");
}

}  // namespace
}  // namespace tickproof::test
