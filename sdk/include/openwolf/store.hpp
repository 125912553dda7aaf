#pragma once

#include <openwolf/boundary.hpp>

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace wolf {

enum class StoreKind : uint32_t {
  cache = WOLF_STORE_CACHE,
  record = WOLF_STORE_RECORD,
  user = WOLF_STORE_USER
};

// Text that is bound without the privacy filter: a path, an id, or text filtered already.
struct Verbatim {
  std::string_view text;
};

// Bytes that are no text, such as a vector of numbers.
struct Blob {
  std::string_view bytes;
};

// One SQL parameter. It borrows its text.
class Value {
public:
  Value(std::nullptr_t) {}
  template <std::integral Integer>
  Value(Integer value) : value_{WOLF_VALUE_INTEGER, static_cast<int64_t>(value), 0, {}} {}
  Value(double value) : value_{WOLF_VALUE_REAL, 0, value, {}} {}
  Value(std::string_view text) : value_{WOLF_VALUE_TEXT, 0, 0, abi::str(text)} {}
  Value(const std::string& text) : Value(std::string_view(text)) {}
  Value(const char* text) : Value(std::string_view(text)) {}
  Value(Verbatim text) : value_{WOLF_VALUE_VERBATIM, 0, 0, abi::str(text.text)} {}
  Value(Blob blob) : value_{WOLF_VALUE_BLOB, 0, 0, abi::str(blob.bytes)} {}

  const wolf_value& get() const { return value_; }

private:
  wolf_value value_{};
};

//   for (auto rows = store.query("SELECT name FROM t WHERE size > ?", {10}); rows.next();) {
//     use(rows.text(0));
//   }
class Statement {
public:
  Statement(const wolf_host* host, const wolf_store* api, wolf_statement* statement)
      : host_(host), api_(api), statement_(statement, api->finalize) {
    abi::check(host, statement != nullptr);
  }

  // Rewinds the statement and sets its parameters.
  void bind(std::initializer_list<Value> parameters) { bind_all(parameters); }

  void bind_all(std::span<const Value> parameters) {
    std::vector<wolf_value> values;
    for (const Value& parameter : parameters) {
      values.push_back(parameter.get());
    }
    abi::check(host_, api_->bind(host_, statement_.get(), values.data(), values.size()));
  }

  bool next() {
    const int32_t outcome = api_->step(host_, statement_.get());
    abi::check(host_, outcome != WOLF_STEP_FAILED);
    return outcome == WOLF_STEP_ROW;
  }

  void run(std::initializer_list<Value> parameters = {}) {
    bind(parameters);
    while (next()) {
    }
  }

  bool is_null(uint32_t column) const { return value(column).type == WOLF_VALUE_NULL; }
  int64_t integer(uint32_t column) const { return value(column).integer; }
  double real(uint32_t column) const { return value(column).real; }
  std::string text(uint32_t column) const { return std::string(view(column)); }
  // A text or a blob. It lives until the next step.
  std::string_view view(uint32_t column) const { return abi::view(value(column).text); }

private:
  wolf_value value(uint32_t column) const { return api_->column(statement_.get(), column); }

  const wolf_host* host_;
  const wolf_store* api_;
  std::unique_ptr<wolf_statement, void (*)(wolf_statement*)> statement_;
};

// The plugin's SQLite database. abi/store.h gives the contract.
class Store {
public:
  Store(const wolf_host* host, StoreKind kind, std::initializer_list<std::string_view> migrations,
        std::string_view name = {})
      : host_(host), api_(abi::extension<wolf_store>(host, WOLF_STORE_ID)) {
    std::vector<wolf_str> scripts;
    for (const std::string_view script : migrations) {
      scripts.push_back(abi::str(script));
    }
    database_ = api_->open(host, abi::str(name), static_cast<uint32_t>(kind), scripts.data(),
                           scripts.size());
    abi::check(host, database_ != nullptr);
  }

  Statement prepare(std::string_view sql) const {
    return {host_, api_, api_->prepare(host_, database_, abi::str(sql))};
  }

  Statement query(std::string_view sql, std::initializer_list<Value> parameters = {}) const {
    Statement statement = prepare(sql);
    statement.bind(parameters);
    return statement;
  }

  void run(std::string_view sql, std::initializer_list<Value> parameters = {}) const {
    prepare(sql).run(parameters);
  }

  // Runs `work` with the write lock held, and undoes all of it if it throws.
  template <class Work> void transaction(Work&& work) const {
    run("BEGIN IMMEDIATE");
    try {
      work();
      run("COMMIT");
    } catch (...) {
      // SQLite may have rolled back already; the first failure is the one to report.
      abi::TextSink ignored;
      abi::guarded(ignored.sink(), [this] { run("ROLLBACK"); });
      throw;
    }
  }

private:
  const wolf_host* host_;
  const wolf_store* api_;
  wolf_database* database_ = nullptr;
};

} // namespace wolf
