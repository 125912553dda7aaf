#pragma once

#include <openwolf/json.hpp>

#include <span>
#include <string>
#include <vector>

namespace wolf::semantic {

// Of length 1, so that the dot product is the cosine.
using Vector = std::vector<float>;

inline constexpr size_t batch_size = 64;

// The embeddings endpoint of the user's config. A failure throws Error naming it.
class Endpoint {
public:
  explicit Endpoint(const Json& config);

  // Tells one source of vectors from another.
  std::string name() const { return url_ + " " + model_; }
  // One vector for each text. All that one Endpoint gives have the same dimension.
  std::vector<Vector> embed(const std::vector<std::string>& texts);

private:
  std::vector<Vector> embed_or_divide(std::span<const std::string> texts);
  std::vector<Vector> vectors_in(const Json& answer, size_t count);

  std::string url_;
  std::string model_;
  std::string key_;
  int64_t timeout_ms_;
  size_t dimension_ = 0;
};

} // namespace wolf::semantic
