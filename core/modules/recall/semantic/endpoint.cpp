#include "modules/recall/semantic/endpoint.hpp"

#include "util/http/client.hpp"
#include "util/platform/process.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"
#include "util/text/utf8.hpp"

#include <algorithm>
#include <cmath>

namespace wolf::semantic {
namespace {

Vector unit_vector(const Json& numbers) {
  Vector vector;
  double squares = 0;
  for (const Json& number : numbers.items()) {
    if (!number.is_number()) {
      throw Error("an embedding in its answer is not a list of numbers");
    }
    vector.push_back(static_cast<float>(number.number()));
    squares += double{vector.back()} * vector.back();
  }
  if (vector.empty() || !std::isfinite(squares)) {
    throw Error("an embedding in its answer is empty or not finite");
  }
  for (float& part : vector) {
    part = squares > 0 ? static_cast<float>(part / std::sqrt(squares)) : 0;
  }
  return vector;
}

} // namespace

Endpoint::Endpoint(const Json& config)
    : url_(text::trim(config["base_url"].view())), model_(config["model"].string()),
      key_(text::trim(platform::environment(config["api_key_env"].string().c_str()))),
      timeout_ms_(config["timeout_seconds"].integer() * 1000) {
  if (url_.empty()) {
    throw Error("no embeddings endpoint is set; name one with `openwolf config set --global "
                "semantic.base_url URL`");
  }
  url_ = http::url_of(url_, "/embeddings");
}

std::vector<Vector> Endpoint::vectors_in(const Json& answer, size_t count) {
  const std::vector<Json> items = answer["data"].items();
  if (items.size() != count) {
    throw Error(text::format("it gave {} embeddings for {} texts", items.size(), count));
  }
  std::vector<Vector> vectors(count);
  for (size_t place = 0; place < count; ++place) {
    const Json& item = items[place];
    const size_t index = item.has("index") ? static_cast<size_t>(item["index"].integer()) : place;
    if (index >= count || !vectors[index].empty()) {
      throw Error("its answer numbers the embeddings wrongly");
    }
    vectors[index] = unit_vector(item["embedding"]);
    dimension_ = dimension_ == 0 ? vectors[index].size() : dimension_;
    if (vectors[index].size() != dimension_) {
      throw Error(text::format("its dimension changed from {} to {} during this search", dimension_,
                               vectors[index].size()));
    }
  }
  return vectors;
}

// Servers say in many ways that a text is too long for the model, and not which one. So a refused
// batch is halved until that text stands alone, and then the text is.
std::vector<Vector> Endpoint::embed_or_divide(std::span<const std::string> texts) {
  constexpr size_t shortest_cut = 120;
  const http::Request request{
      .url = url_,
      .json = Json::object({{"model", model_}, {"input", Json::array_of(texts)}}).dump(),
      .key = key_,
      .timeout_ms = timeout_ms_};
  const http::Response response = http::send(request);
  if (response.succeeded()) {
    return vectors_in(Json::parse(response.body), texts.size());
  }
  const bool may_be_length = response.status == 400 || response.status == 413 ||
                             response.status == 422 || response.status == 500;
  if (!may_be_length || (texts.size() == 1 && texts[0].size() <= shortest_cut)) {
    throw Error(http::failure_of(request, response));
  }
  if (texts.size() == 1) {
    const std::string shorter(text::prefix_within(texts[0], texts[0].size() / 2));
    return embed_or_divide({&shorter, 1});
  }
  std::vector<Vector> vectors = embed_or_divide(texts.first(texts.size() / 2));
  std::ranges::move(embed_or_divide(texts.subspan(texts.size() / 2)), std::back_inserter(vectors));
  return vectors;
}

std::vector<Vector> Endpoint::embed(const std::vector<std::string>& texts) {
  try {
    return embed_or_divide(texts);
  } catch (const Error& error) {
    throw Error(text::format("the embeddings endpoint {} failed ({}); check that it runs, and "
                             "semantic.base_url and semantic.model in your config",
                             url_, error.what()));
  }
}

} // namespace wolf::semantic
