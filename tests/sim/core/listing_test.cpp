#include "sim/core/listing.hpp"

#include "tests/support/runs.hpp"

namespace tickproof::test {
namespace {

Result<Config> snake_with(const Json& changes) {
  return listing("snake").configure(listing("snake").presets.front(), &changes);
}

std::string failure_of_edit(const Json& patch) {
  Descriptor edited = *listing("snake").game;
  const std::string text = Json::parse(edited.json).patch(Json::array({patch})).dump();
  edited.json = text;
  return failure_of(Listing::load(edited));
}

TEST(Config, SillyValuesAreRefusedWithTheKeyAndItsRange) {
  EXPECT_EQ(failure_of(snake_with({{"width", 2}})),
            "bad_config: width must be a whole number from 4 to 256, not 2");
  EXPECT_EQ(failure_of(snake_with({{"tick_ms", 1000}})),
            "bad_config: tick_ms must be a whole number from 20 to 500, not 1000");
  EXPECT_THAT(failure_of(snake_with({{"height", "25"}})),
              HasSubstr("height must be a whole number"));
  EXPECT_THAT(failure_of(snake_with({{"height", 9.5}})), HasSubstr("not 9.5"));
  EXPECT_THAT(failure_of(snake_with({{"height", nullptr}})), HasSubstr("height must be"));
  EXPECT_THAT(failure_of(snake_with(Json::array())), HasSubstr("config must be a JSON object"));
}

TEST(Config, AnUnknownKeyIsRefusedWithTheKnownOnes) {
  EXPECT_THAT(failure_of(snake_with({{"widht", 9}})),
              testing::AllOf(HasSubstr(R"(no config key "widht")"), HasSubstr("tick_ms, width")));
}

TEST(Config, OneColourCanChangeAloneButOnlyToAColour) {
  const Json palette = value_of(snake_with({{"palette", {{"food", "#ABCDEF"}}}})).json()["palette"];
  EXPECT_EQ(palette["food"], "#ABCDEF");
  EXPECT_TRUE(palette.contains("head"));
  EXPECT_THAT(failure_of(snake_with({{"palette", {{"food", "url(x)"}}}})),
              HasSubstr("palette.food must be a colour"));
  EXPECT_THAT(failure_of(snake_with({{"palette", 1}})),
              HasSubstr("palette must be of type object"));
}

TEST(Config, OnlyWhatChangesPlayChangesTheFingerprint) {
  const std::string classic = value_of(snake_with(Json::object())).fingerprint();
  EXPECT_EQ(value_of(snake_with({{"palette", {{"food", "#000000"}}}})).fingerprint(), classic);
  EXPECT_NE(value_of(snake_with({{"width", 26}})).fingerprint(), classic);
  EXPECT_NE(spec_of("vault", "", {{"numbers", {1, 2}}}).config.fingerprint(),
            spec_of("vault", "").config.fingerprint());
}

TEST(Config, ANewSettingAtItsFallbackKeepsTheFingerprint) {
  Descriptor later = *listing("snake").game;
  later.settings.push_back({"walls", 1, {0, 1}});
  const Config before = spec_of("snake", "", {{"width", 9}}).config;
  EXPECT_EQ(value_of(Config::from_json(later, before.json())).fingerprint(), before.fingerprint());
}

TEST(Listing, UnknownGamesAndPresetsAreRefusedWithTheKnownOnes) {
  EXPECT_THAT(failure_of(catalogue().find("snek")),
              HasSubstr(R"(no game "snek"; choose from snake)"));
  EXPECT_EQ(failure_of(listing("snake").preset("huge")),
            R"(unknown_preset: snake has no preset "huge"; choose from classic, classroom, vast)");
}

TEST(Listing, AGameFileThatDoesNotFitItsRulesIsRefusedByName) {
  EXPECT_THAT(failure_of_edit(R"({"op":"replace","path":"/config/width","value":2})"_json),
              HasSubstr("snake.json: width must be a whole number from 4 to 256"));
  EXPECT_THAT(failure_of_edit(R"({"op":"replace","path":"/ranges/0/max","value":999})"_json),
              HasSubstr(R"(range "width": max must be)"));
  EXPECT_THAT(failure_of_edit(R"({"op":"remove","path":"/ranges/0"})"_json),
              HasSubstr(R"("width" needs exactly one range)"));
  EXPECT_THAT(failure_of_edit(R"({"op":"add","path":"/presets/1/config/size","value":1})"_json),
              HasSubstr(R"(preset "classroom": there is no config key "size")"));
  EXPECT_THAT(failure_of_edit(R"({"op":"replace","path":"/presets/1/id","value":"classic"})"_json),
              HasSubstr("its id is taken"));
  EXPECT_THAT(failure_of_edit(R"({"op":"replace","path":"/presets","value":[]})"_json),
              HasSubstr("at least one preset"));
}

}  // namespace
}  // namespace tickproof::test
