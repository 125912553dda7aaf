// JSON with comments and trailing commas, parsed into byte ranges so that it can be edited in
// place.
#pragma once

#include <openwolf/json.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace wolf::jsonc {

inline constexpr size_t none = std::string_view::npos;

// The white space just before a token.
struct Gap {
  size_t begin = 0;
  bool ends_line_comment = false;
};

struct Node {
  enum class Kind { scalar, array, object };

  Kind kind = Kind::scalar;
  std::string key;
  Json scalar;
  std::vector<Node> children;

  Gap lead;         // Before `start`.
  size_t start = 0; // Of the key, if there is one, else `begin`.
  size_t begin = 0;
  size_t end = 0;
  size_t comma = none; // The one after this value.
  Gap tail;            // Before the closing bracket.
  bool holds_comment = false;

  bool is_array() const { return kind == Kind::array; }
  bool is_object() const { return kind == Kind::object; }
};

struct Document {
  std::optional<Node> root;      // None if there are only comments and white space.
  size_t first_extension = none; // The first comment or trailing comma.
};

// Throws Refusal.
Document parse(std::string_view source);

Json value_of(const Node& node);
// Whether `node` has all that `wanted` has; objects and arrays may have more.
bool covers(const Node& node, const Json& wanted);

} // namespace wolf::jsonc
