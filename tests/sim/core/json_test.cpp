#include "sim/core/json.hpp"

#include <gtest/gtest.h>
#include <rapidcheck.h>
#include <rapidcheck/gtest.h>

#include "sim/core/fields.hpp"
#include "tests/support/runs.hpp"

namespace tickproof::test {
namespace {

std::string read(std::string_view text) {
  const auto document = parse_json(text);
  return document ? dump_json(**document) : failure_of(document);
}

std::string utf16(std::u16string_view text, bool little_endian) {
  std::string bytes;
  for (const char16_t unit : text) {
    const auto low = static_cast<char>(unit % 256);
    const auto high = static_cast<char>(unit / 256);
    bytes += little_endian ? std::string{low, high} : std::string{high, low};
  }
  return bytes;
}

TEST(Json, ALongListIsHandedOverAnItemAtATimeAndMayPassTheLimitsOfAWhole) {
  std::string item = R"({"runs":[{"a":1}],"b":[0)";
  for (std::size_t i = 0; i < limits::json_values / 10; ++i) item += ",0";
  item += "]},";
  std::string text = R"({"other":[{"c":2}],"runs":[)";
  for (int i = 0; i < 11; ++i) text += item;
  text += R"(7],"z":{"runs":[{}]}})";

  int items = 0;
  const auto rest = parse_json_in_parts(text, "runs", [&](const Json& each) {
    items += each["runs"] == R"([{"a":1}])"_json ? 1 : 0;
  });
  EXPECT_EQ(dump_json(*value_of(rest)), R"({"other":[{"c":2}],"runs":[7],"z":{"runs":[{}]}})");
  EXPECT_EQ(items, 11);
  EXPECT_THAT(read(text), HasSubstr("too_large"));
}

TEST(Json, ReadsEveryUsualEncoding) {
  const std::string expected = R"({"a":"é€🐍"})";
  EXPECT_EQ(read("\xEF\xBB\xBF" + expected + "\r\n"), expected);
  for (const bool little_endian : {true, false}) {
    EXPECT_EQ(read(utf16(u"\uFEFF{\"a\":\"é€🐍\"}\r\n", little_endian)), expected);
    EXPECT_EQ(read(utf16(u"{\"a\":\"é€🐍\"}", little_endian)), expected);
  }
}

TEST(Json, WholeNumbersMayBeSpelledAsFractions) {
  EXPECT_EQ(read("[3.0,1e3,-0.0,2.5]"), "[3,1000,0,2.5]");
}

TEST(Json, SaysWhatIsWrongAndWhere) {
  EXPECT_EQ(read("{\n \"a\": x}"), "damaged: this is not valid JSON: see line 2, column 7");
  EXPECT_EQ(read(R"({"a":[1,)"), "damaged: the JSON is cut off after 8 bytes");
  EXPECT_EQ(read(" \n"), "damaged: there is no JSON here: it is empty");
  EXPECT_EQ(read(R"({"a":{"b":1,"b":2}})"), R"(damaged: the key "b" appears twice)");
  EXPECT_EQ(read("[1e999]"), R"(damaged: the number "1e999" is out of range)");
}

TEST(Json, NothingHidesBehindAZeroByte) {
  EXPECT_THAT(read(std::string("{} \0{}", 6)), HasSubstr("damaged"));
}

TEST(Json, HalfACharacterIsNeverLetIn) {
  EXPECT_EQ(read(R"(["\uD83D\uDC0D"])"), R"(["🐍"])");
  for (const char* text :
       {R"(["\uDC00"])", R"(["\uD83D"])", R"({"\uDFFF":1})", "[\"\xED\xB0\x80\"]"}) {
    EXPECT_THAT(read(text), HasSubstr("damaged")) << text;
  }
}

TEST(Json, AFileThatIsCutOffAnywhereIsCalledSo) {
  const std::string whole = R"({"a":[-1.5e3,true,null,"é\u00e9\n🐍\uD83D\uDC0D"],"b":{}})";
  for (std::size_t size = 1; size < whole.size(); ++size) {
    EXPECT_THAT(read(whole.substr(0, size)), HasSubstr("cut off")) << whole.substr(0, size);
  }
}

TEST(Json, NumbersAreReadExactlyHoweverTheyAreSpelled) {
  EXPECT_EQ(read("[0.3,12345.0,-9223372036854775808,1e-400,0.0000000000001e-2147483639]"),
            "[0.3,12345,-9223372036854775808,0,0]");
}

TEST(Json, NestingIsBounded) {
  const auto nested = [](std::size_t depth) {
    return std::string(depth, '[') + std::string(depth, ']');
  };
  EXPECT_EQ(read(nested(32)), nested(32));
  EXPECT_EQ(read(nested(33)), "too_large: the JSON has more than 32 levels");
  EXPECT_THAT(read(nested(1'000'000)), HasSubstr("too_large"));
}

TEST(Json, TheNumberOfValuesIsBounded) {
  std::string zeros = "[0";
  for (std::size_t i = 0; i < limits::json_values; ++i) zeros += ",0";
  EXPECT_THAT(read(zeros + "]"), HasSubstr("too_large"));
}

TEST(Fields, HugeNumbersDoNotWrapIntoRange) {
  EXPECT_FALSE(integer_in(*value_of(parse_json("18446744073709551615")), {-5, 5}));
}

TEST(Fields, TheFirstMistakeIsTheOneReported) {
  const Json object = R"({"n":2.5,"s":7})"_json;
  Fields fields(object, "it", "bad");
  fields.integer("n", {1, 9});
  fields.text("s");
  EXPECT_EQ(fields.failure().detail, "n must be a whole number from 1 to 9, not 2.5");
}

RC_GTEST_PROP(JsonWriter, AnyBytesStayOneString, (const std::string& bytes)) {
  const Json written = Json::parse(JsonWriter().begin_array().value(bytes).end_array().take());
  RC_ASSERT(written.size() == 1U);
  if (std::ranges::all_of(bytes, [](unsigned char c) { return c < 128; })) {
    RC_ASSERT(written[0].get<std::string>() == bytes);
  }
}

TEST(JsonWriter, WritesTheWholeRangeOfIntegers) {
  const std::vector extremes{std::numeric_limits<std::int64_t>::min(), std::int64_t{0}, never};
  EXPECT_EQ(JsonWriter().value(extremes).take(), "[-9223372036854775808,0,9223372036854775807]");
}

TEST(Quote, KeepsTextShortAndOnOneLine) {
  EXPECT_EQ(quote("a\n\x1b[2J"), R"("a\n\u001b[2J")");
  EXPECT_LT(quote(std::string(10'000, 'x')).size(), 80U);
}

TEST(ParseJson, TheUsualSlipsOfAFileWrittenByHandAreNamed) {
  for (const auto& [text, cause] : std::vector<std::pair<std::string, const char*>>{
           {"{\"title\": \"Caf\xE9 Snake\"}", "saved as UTF-8"},
           {"{\"title\": \"Caf\xE9\"}", "saved as UTF-8"},
           {"{\"a\": 1,\r\n}", "must not have a comma"},
           {"[1, 2, ]", "must not have a comma"},
           {"{\n// why\n}", "no comments"},
           {"{'a': 1}", "straight double quotes"},
           {"{“a”: 1}", "straight double quotes"},
           {"{\u00A0}", "no-break space"}}) {
    EXPECT_THAT(failure_of(parse_json(text)), HasSubstr(cause));
  }
}

}  // namespace
}  // namespace tickproof::test
