// What one model call reads: the user's turns of several conversations, with brief context.
#pragma once

#include "contracts/learn.hpp"
#include "contracts/recall.hpp"
#include "contracts/skills.hpp"

#include <cstdint>
#include <string>
#include <vector>

namespace wolf::learn {

using recall::ShownSession;
using recall::ShownTurn;

// A turn that the user typed.
struct Said {
  int64_t line = 0;
  int64_t time = 0;
  std::string text;
  Json shown; // To the model.
};

// The next part of one conversation.
struct Stretch {
  ShownSession conversation;
  int64_t turns_read = 0; // From the conversation's start, once this is.
  std::vector<Said> said{};
};

class Batch {
public:
  // Takes as many of the turns after the first `done` as fit, and says whether all did.
  bool add(ShownSession conversation, int64_t done);

  const std::vector<Stretch>& stretches() const { return stretches_; }
  bool has_words() const { return bytes_ > 0; }
  std::string prompt(const std::vector<Item>& preferences,
                     const std::vector<skills::Manage::Item>& skills) const;

private:
  std::vector<Stretch> stretches_;
  size_t bytes_ = 0;
};

} // namespace wolf::learn
