#include "sim/script/patch.hpp"

#include <algorithm>
#include <cstdint>
#include <map>
#include <vector>

namespace tickproof {
namespace {

/// Below this a value is replaced whole, since each level reads the text below it once more.
constexpr int deepest_patch = 12;

struct Member {
  /// With its quotes. It is empty in a list.
  std::string_view key;
  std::string_view value;
};

using Members = std::vector<Member>;

bool is_container(std::string_view value) {
  return value.starts_with('{') || value.starts_with('[');
}

Members members_of(std::string_view container) {
  Members members;
  members.reserve(8);
  std::size_t start = 1;
  std::string_view key;
  int depth = 0;
  bool is_quoted = false;
  for (std::size_t at = 1; at < container.size(); ++at) {
    const char c = container[at];
    if (is_quoted) {
      at += c == '\\' ? 1 : 0;
      is_quoted = c != '"';
    } else if (c == '"') {
      is_quoted = true;
    } else if (c == '{' || c == '[') {
      ++depth;
    } else if (depth > 0) {
      depth -= c == '}' || c == ']' ? 1 : 0;
    } else if (c == ':') {
      key = container.substr(start, at - start);
      start = at + 1;
    } else if ((c == ',' || c == '}' || c == ']') && at > start) {
      members.push_back({key, container.substr(start, at - start)});
      start = at + 1;
    }
  }
  return members;
}

/// How many items a list has lost at its front, or has gained there if that is negative. A queue,
/// such as a snake's body, would otherwise seem to have changed throughout.
std::int64_t shift_between(const Members& from, const Members& to) {
  const auto kept_after = [&](std::int64_t shift) {
    std::int64_t kept = 0;
    for (std::int64_t at = std::max(-shift, std::int64_t{0});
         at < std::min<std::int64_t>(std::ssize(to), std::ssize(from) - shift); ++at) {
      kept +=
          to[static_cast<std::size_t>(at)].value == from[static_cast<std::size_t>(at + shift)].value
              ? 1
              : 0;
    }
    return kept;
  };
  // Saying that a list has shifted costs about as much as changing two of its items.
  std::int64_t most_kept = kept_after(0) + 2;
  std::int64_t best = 0;
  for (const std::int64_t shift : {1, -1, 2, -2}) {
    if (most_kept >= std::ssize(to)) break;
    if (const std::int64_t kept = kept_after(shift); kept > most_kept) {
      most_kept = kept;
      best = shift;
    }
  }
  return best;
}

class PatchWriter {
 public:
  explicit PatchWriter(std::string& out) : out_(&out) {}

  void write(std::string_view from, std::string_view to, int depth) {
    *out_ += '{';
    if (to.starts_with('[')) {
      write_list(members_of(from), members_of(to), depth);
    } else {
      write_object(members_of(from), members_of(to), depth);
    }
    *out_ += '}';
  }

 private:
  std::string& begin_member(std::string_view key) {
    if (!out_->ends_with('{')) *out_ += ',';
    return out_->append(key).append(1, ':');
  }

  /// `from` is empty if there was no such member.
  void write_change(std::string_view key, std::string_view from, std::string_view to, int depth) {
    std::string& out = begin_member(key);
    if (is_container(to) && from.starts_with(to.front()) && depth < deepest_patch) {
      write(from, to, depth + 1);
    } else if (is_container(to) || to == "null") {
      out.append(1, '[').append(to).append(1, ']');
    } else {
      out.append(to);
    }
  }

  void write_list(const Members& from, const Members& to, int depth) {
    const std::int64_t shift = shift_between(from, to);
    if (shift != 0) begin_member("\"shift\"") += std::to_string(shift);
    if (std::ssize(from) - shift != std::ssize(to))
      begin_member("\"length\"") += std::to_string(to.size());
    for (std::size_t at = 0; at < to.size(); ++at) {
      const std::size_t was_at = at + static_cast<std::size_t>(shift);
      const std::string_view was = was_at < from.size() ? from[was_at].value : "";
      if (was != to[at].value)
        write_change('"' + std::to_string(at) + '"', was, to[at].value, depth);
    }
  }

  void write_object(const Members& from, const Members& to, int depth) {
    // Nearly always the keys are the same, and in the same order.
    std::size_t at = 0;
    for (; at < std::min(from.size(), to.size()) && from[at].key == to[at].key; ++at) {
      if (from[at].value != to[at].value)
        write_change(to[at].key, from[at].value, to[at].value, depth);
    }
    std::map<std::string_view, std::string_view> left;
    for (std::size_t rest = at; rest < from.size(); ++rest) left[from[rest].key] = from[rest].value;
    for (; at < to.size(); ++at) {
      const auto was = left.extract(to[at].key);
      const std::string_view before = was ? was.mapped() : "";
      if (before != to[at].value) write_change(to[at].key, before, to[at].value, depth);
    }
    for (const auto& [key, value] : left) begin_member(key) += "[]";
  }

  std::string* out_;
};

}  // namespace

void append_patch(std::string& out, std::string_view from, std::string_view to) {
  PatchWriter(out).write(from, to, 0);
}

}  // namespace tickproof
