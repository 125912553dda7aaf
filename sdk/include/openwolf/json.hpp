#pragma once

#include <openwolf/boundary.hpp>

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace wolf {

namespace abi {
// Set when the plugin is created, so a Json cannot be a global variable.
inline const wolf_json_api* json = nullptr;
} // namespace abi

// A JSON value. Copies are cheap and behave as separate values. Reading never fails: a missing
// member is null, and a value of another type reads as zero or empty.
//
//   Json file = Json::object({{"path", "a.js"}, {"tokens", 12}});
//   int64_t tokens = file["tokens"].integer();
class Json {
public:
  Json() = default;
  Json(std::nullptr_t) {}
  template <std::same_as<bool> Bool> Json(Bool value) { abi::json->set_boolean(own(), value); }
  template <std::integral Integer>
    requires(!std::same_as<Integer, bool>)
  Json(Integer value) {
    abi::json->set_integer(own(), static_cast<int64_t>(value));
  }
  Json(double value) { abi::json->set_number(own(), value); }
  Json(std::string_view value) { abi::json->set_string(own(), abi::str(value)); }
  Json(const std::string& value) : Json(std::string_view(value)) {}
  Json(const char* value) : Json(std::string_view(value)) {}

  static Json object(std::initializer_list<std::pair<std::string_view, Json>> members = {}) {
    Json result;
    abi::json->set_object(result.own());
    for (const auto& [key, value] : members) {
      result.set(key, value);
    }
    return result;
  }

  static Json array(std::initializer_list<Json> items = {}) { return array_of(items); }

  template <class Range> static Json array_of(const Range& items) {
    Json result;
    abi::json->set_array(result.own());
    for (const auto& item : items) {
      result.push(item);
    }
    return result;
  }

  // Throws Error with the line and the cause.
  static Json parse(std::string_view text) {
    Json result;
    abi::TextSink error;
    if (!abi::json->parse(result.own(), abi::str(text), error.sink())) {
      throw Error(error.take());
    }
    return result;
  }

  std::string dump() const { return print(false); }
  std::string pretty() const { return print(true); }

  bool is_null() const { return type() == WOLF_JSON_NULL; }
  bool is_boolean() const { return type() == WOLF_JSON_BOOLEAN; }
  bool is_integer() const { return type() == WOLF_JSON_INTEGER; }
  bool is_number() const { return is_integer() || type() == WOLF_JSON_NUMBER; }
  bool is_string() const { return type() == WOLF_JSON_STRING; }
  bool is_array() const { return type() == WOLF_JSON_ARRAY; }
  bool is_object() const { return type() == WOLF_JSON_OBJECT; }
  uint32_t type() const { return abi::json->type(node_); }

  bool boolean() const { return abi::json->boolean(node_); }
  int64_t integer() const { return abi::json->integer(node_); }
  double number() const { return abi::json->number(node_); }
  std::string string() const { return std::string(view()); }
  // Lives as long as the value that this one was taken from.
  std::string_view view() const { return abi::view(abi::json->string(node_)); }

  Json operator[](std::string_view key) const {
    return {root_, abi::json->member(node_, abi::str(key))};
  }
  Json at(size_t index) const { return {root_, abi::json->item(node_, index)}; }
  bool has(std::string_view key) const { return (*this)[key].node_ != nullptr; }
  size_t size() const { return abi::json->size(node_); }
  bool empty() const { return size() == 0; }

  // The items of an array, or the values of an object.
  std::vector<Json> items() const {
    std::vector<Json> result;
    for (size_t index = 0, count = size(); index < count; ++index) {
      result.push_back(at(index));
    }
    return result;
  }

  std::vector<std::pair<std::string, Json>> members() const {
    std::vector<std::pair<std::string, Json>> result;
    for (size_t index = 0, count = is_object() ? size() : 0; index < count; ++index) {
      result.emplace_back(abi::view(abi::json->key(node_, index)), at(index));
    }
    return result;
  }

  std::vector<std::string> strings() const {
    std::vector<std::string> result;
    for (const Json& item : items()) {
      result.push_back(item.string());
    }
    return result;
  }

  Json& set(std::string_view key, Json value) {
    wolf_json* source = value.own();
    abi::json->swap(abi::json->put(own(), abi::str(key)), source);
    return *this;
  }

  Json& push(Json value) {
    wolf_json* source = value.own();
    abi::json->swap(abi::json->push(own()), source);
    return *this;
  }

  void erase(std::string_view key) { abi::json->erase(own(), abi::str(key)); }

  friend bool operator==(const Json& left, const Json& right) {
    return abi::json->equal(left.node_, right.node_);
  }

  // For the ABI. A borrowed value, and all that is taken from it, lives only as long as `node`.
  static Json borrow(const wolf_json* node) { return {nullptr, node}; }
  static Json copy_of(const wolf_json* node) {
    Json result = borrow(node);
    result.own();
    return result;
  }
  const wolf_json* node() const { return node_; }
  void move_into(wolf_json* target) { abi::json->swap(target, own()); }
  // A node that no other Json shares, to be changed in place.
  wolf_json* own() {
    if (root_.use_count() != 1 || root_.get() != node_) {
      std::shared_ptr<wolf_json> fresh(abi::json->create(), abi::json->destroy);
      abi::json->copy(fresh.get(), node_);
      root_ = std::move(fresh);
      node_ = root_.get();
    }
    return root_.get();
  }

  Json(const Json&) = default;
  Json& operator=(const Json&) = default;
  Json(Json&& other) noexcept
      : root_(std::move(other.root_)), node_(std::exchange(other.node_, nullptr)) {}
  Json& operator=(Json&& other) noexcept {
    node_ = std::exchange(other.node_, nullptr);
    root_ = std::move(other.root_);
    return *this;
  }
  ~Json() = default;

private:
  Json(std::shared_ptr<wolf_json> root, const wolf_json* node)
      : root_(std::move(root)), node_(node) {}

  std::string print(bool indented) const {
    abi::TextSink out;
    abi::json->print(node_, indented, out.sink());
    return out.take();
  }

  std::shared_ptr<wolf_json> root_;
  const wolf_json* node_ = nullptr;
};

} // namespace wolf
