#include "contracts/semantic.hpp"
#include "modules/recall/semantic/endpoint.hpp"
#include "util/text/format.hpp"
#include "util/text/hash.hpp"
#include "util/text/strings.hpp"
#include "util/text/utf8.hpp"

#include <openwolf/module.hpp>

#include <algorithm>
#include <map>
#include <numeric>
#include <unordered_set>

namespace wolf::semantic {
namespace {

// A key is the hash of the text, a space, and the hash of what embedded it.
constexpr std::string_view schema =
    "CREATE TABLE vectors (key TEXT NOT NULL UNIQUE, vector BLOB NOT NULL)";
// Fits the 512-token window of the smallest common models.
constexpr size_t longest_text = 1500;

std::string input_of(std::string_view text) {
  return std::string(text::prefix_within(text, longest_text));
}

template <class IsUsed> void keep_only(const Store& store, IsUsed is_used) {
  std::vector<std::string> unused;
  for (Statement keys = store.query("SELECT key FROM vectors"); keys.next();) {
    if (std::string key = keys.text(0); !is_used(key)) {
      unused.push_back(std::move(key));
    }
  }
  store.transaction([&] {
    Statement drop = store.prepare("DELETE FROM vectors WHERE key = ?");
    std::ranges::for_each(unused, [&](const std::string& key) { drop.run({Verbatim{key}}); });
  });
}

bool is_empty(const Store& store) { return !store.query("SELECT 1 FROM vectors LIMIT 1").next(); }

class Ranking {
public:
  Ranking(const Host& host, std::string_view query, bool build)
      : host_(host), endpoint_(host.config()), build_(build),
        store_(host.store(StoreKind::cache, {schema})),
        lookup_(store_.prepare("SELECT vector FROM vectors WHERE key = ?")) {
    if (!build && is_empty(store_)) {
      throw Error("it has no embeddings yet; run `openwolf recall --semantic` there once");
    }
    query_ = endpoint_.embed({input_of(host.redact(query))}).front();
    // A server may swap its model and keep the name, which shows only in the dimension.
    embedder_ = text::content_hash(text::format("{} {}", endpoint_.name(), query_.size()));
  }

  void add(int64_t row, std::string_view text) {
    std::string input = input_of(text);
    std::string key = text::content_hash(input) + " " + embedder_;
    used_.insert(key);
    if (const Vector known = cached(key); !known.empty()) {
      score(row, known);
    } else if (build_ && !text::trim(input).empty()) {
      Missing& missing = missing_[std::move(key)];
      missing.input = std::move(input);
      missing.rows.push_back(row);
      if (missing_.size() == batch_size) {
        embed_missing();
      }
    }
  }

  std::vector<int64_t> best(size_t limit) {
    if (build_) {
      embed_missing();
      keep_only(store_, [&](const std::string& key) { return used_.contains(key); });
    } else if (scores_.empty()) {
      throw Error("its embeddings are out of date; run `openwolf recall --semantic` there");
    }
    std::ranges::sort(scores_);
    std::vector<int64_t> rows;
    for (size_t place = 0; place < std::min(limit, scores_.size()); ++place) {
      rows.push_back(scores_[place].second);
    }
    return rows;
  }

private:
  struct Missing {
    std::string input;
    std::vector<int64_t> rows;
  };

  Vector cached(const std::string& key) {
    Vector vector;
    for (lookup_.bind({Verbatim{key}}); lookup_.next();) {
      if (const std::string_view bytes = lookup_.view(0);
          bytes.size() == query_.size() * sizeof(float)) {
        vector.resize(query_.size());
        std::memcpy(vector.data(), bytes.data(), bytes.size());
      }
    }
    return vector;
  }

  void score(int64_t row, const Vector& vector) {
    scores_.emplace_back(-std::inner_product(vector.begin(), vector.end(), query_.begin(), 0.0F),
                         row);
  }

  // Each batch is kept at once, so a search that fails or is interrupted has not worked in vain.
  void embed_missing() {
    if (missing_.empty()) {
      return;
    }
    host_.progress(text::format("Embedding entries: {} done", text::grouped(std::ssize(scores_))));
    std::vector<std::string> inputs;
    for (const auto& [key, missing] : missing_) {
      inputs.push_back(missing.input);
    }
    const std::vector<Vector> vectors = endpoint_.embed(inputs);
    store_.transaction([&] {
      Statement insert = store_.prepare("INSERT OR REPLACE INTO vectors VALUES (?, ?)");
      auto vector = vectors.begin();
      for (const auto& [key, missing] : missing_) {
        insert.run({Verbatim{key}, Blob{{reinterpret_cast<const char*>(vector->data()),
                                         vector->size() * sizeof(float)}}});
        std::ranges::for_each(missing.rows, [&](int64_t row) { score(row, *vector); });
        ++vector;
      }
    });
    missing_.clear();
  }

  const Host& host_;
  Endpoint endpoint_;
  bool build_;
  Store store_;
  Statement lookup_;
  Vector query_;
  std::string embedder_;
  std::map<std::string, Missing> missing_; // By key.
  std::unordered_set<std::string> used_;
  std::vector<std::pair<float, int64_t>> scores_; // The negated cosine, and the row.
};

Rank::Reply rank(const Host& host, const Rank::Request& request) {
  Ranking ranking(host, request.query, request.build);
  for (const Text& entry : request.entries) {
    ranking.add(entry.row, entry.text);
  }
  return {.rows = ranking.best(request.limit)};
}

void prune(const Host& host, const std::vector<Text>& entries) {
  const Store store = host.store(StoreKind::cache, {schema});
  if (is_empty(store)) {
    return;
  }
  std::unordered_set<std::string> texts;
  for (const Text& entry : entries) {
    texts.insert(text::content_hash(input_of(entry.text)));
  }
  keep_only(store,
            [&](const std::string& key) { return texts.contains(key.substr(0, key.find(' '))); });
  store.run("VACUUM");
}

class Semantic final : public Module {
public:
  explicit Semantic(Host host) : host_(host) {}

  Result invoke(std::string_view name, const Json& arguments) override {
    if (const auto request = asked<Prune>(name, arguments)) {
      prune(host_, request->entries);
      return {};
    }
    if (const auto request = asked<Rank>(name, arguments)) {
      return answer<Rank>(rank(host_, *request));
    }
    return Module::invoke(name, arguments);
  }

private:
  Host host_;
};

} // namespace
} // namespace wolf::semantic

WOLF_EXPORT_MODULE(wolf::semantic::Semantic)
