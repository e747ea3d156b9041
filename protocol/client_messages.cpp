#include "protocol/client_messages.hpp"

#include <nlohmann/json.hpp>

#include "sim/core/fields.hpp"
#include "sim/core/json_writer.hpp"

namespace tickproof::message {
namespace {

/// A member that keeps its whole document alive.
JsonDocument part_of(const JsonDocument& document, const Json* member) {
  return member != nullptr ? JsonDocument(document, member) : nullptr;
}

bool is_topic(const Json& value) {
  if (!value.is_string()) return false;
  const auto& text = value.get_ref<const std::string&>();
  return text.size() <= limits::topic_bytes && !text.ends_with('/') &&
         (text == "playing" || text == "tournaments" || text.starts_with("boards/") ||
          text.starts_with("players/") || text.starts_with("tournaments/"));
}

Follow read_follow(Fields& fields) {
  Follow follow;
  for (const Json& topic : fields.list("topics")) {
    if (!is_topic(topic)) {
      fields.fail(must_be(
          "a topic", "boards/GAME, players/ID, playing, tournaments or tournaments/ID", topic));
      break;
    }
    follow.topics.push_back(topic.get<std::string>());
  }
  if (follow.topics.size() > limits::followed_topics) {
    fields.fail("a socket may follow at most " + std::to_string(limits::followed_topics) +
                " topics");
  }
  return follow;
}

ClientOptions read_wishes(Fields& fields) {
  return {fields.flag("views"), fields.flag("heartbeat")};
}

FromClient read(const JsonDocument& document, Fields& fields) {
  const std::string type = fields.text("type");
  if (type == "input") {
    return Input{fields.integer("seq", {1, limits::json_integer}),
                 part_of(document, fields.require("act")),
                 fields.optional_integer("at", any_integer)};
  }
  if (type == "start") {
    if (fields.find("tournament") != nullptr &&
        (fields.find("seed") != nullptr || fields.find("config") != nullptr)) {
      fields.fail("a run in a tournament takes its seed and config from there");
    }
    return Start{fields.text("game"),
                 fields.optional_text("token").value_or(""),
                 fields.optional_text("preset"),
                 fields.optional_text("seed"),
                 part_of(document, fields.find("config")),
                 read_wishes(fields),
                 fields.optional_text("tournament")};
  }
  if (type == "ping") return Ping{fields.integer("id", any_integer)};
  if (type == "resume") {
    return Resume{fields.text("run"), fields.optional_text("resume").value_or(""),
                  read_wishes(fields)};
  }
  if (type == "watch") {
    return Watch{fields.text("run"), read_wishes(fields), fields.optional_text("token")};
  }
  if (type == "follow") return read_follow(fields);
  if (type == "pause") return Pause{fields.optional_integer("at", any_integer)};
  if (type == "quit") return Quit{};
  if (type != "go") {
    fields.fail("there is no message type " + quote(type) +
                "; choose from start, go, input, ping, pause, quit, resume, watch, follow");
  }
  return Go{};
}

}  // namespace

Result<FromClient> parse(std::string_view text) {
  const auto document = parse_json(text);
  if (!document) return Failure{"bad_message", document.error().detail};
  Fields fields(**document, "the message", "bad_message");
  FromClient message = read(*document, fields);
  if (fields.failed()) return fields.failure();
  return message;
}

}  // namespace tickproof::message
