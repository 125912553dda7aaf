// What has been learned about the user, and how far each conversation has been read.
#pragma once

#include "contracts/learn.hpp"
#include "modules/learning/learn/lessons.hpp"

#include <openwolf/host.hpp>

namespace wolf::learn {

struct Progress {
  int64_t turns = 0;
  int64_t failures = 0; // Calls in a row whose answer could not be used.
};

// A line of a pass's report.
struct Learned {
  std::string kind{};
  std::string id{};
  std::string text{};
  WOLF_FIELDS(kind, id, text)
};

class Memory {
public:
  // Spares a hook from making the store.
  static bool exists();
  explicit Memory(const Host& host);

  // The newest first.
  std::vector<Item> preferences() const;
  std::vector<Item> proposed_rules() const;
  // Moves into the project those that earlier versions kept with the user, under its path.
  void hand_over_rules() const;
  // Its text goes, and its id stays so that it is not learned again.
  void close(std::string_view id) const;
  // Drops what was learned from it.
  void forget(const ShownSession& conversation) const;

  Progress progress_in(const ShownSession& conversation) const;
  void note_failure(const ShownSession& conversation) const;
  void forget_failures() const;
  // In one step with the progress, so that a killed pass neither loses nor repeats anything.
  std::vector<Learned> keep(const Batch& batch, const Lessons& lessons) const;

  // Skills wait here until the skills module has them.
  std::vector<std::pair<int64_t, NewSkill>> waiting_skills() const;
  void drop_waiting_skill(int64_t row) const;

private:
  // The project's own store, which moves with it.
  Store rules() const;
  void propose(const Quote& rule, std::vector<Learned>& learned) const;
  void prefer(const std::vector<Quote>& quotes, std::vector<Learned>& learned) const;

  Host host_;
  Store store_;
};

} // namespace wolf::learn
