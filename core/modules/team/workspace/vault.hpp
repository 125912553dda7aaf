// The workspace's tokens and entries.
#pragma once

#include <openwolf/host.hpp>

#include <optional>
#include <vector>

namespace wolf::workspace {

struct Member {
  std::string name;
  bool read_only = false;
};

struct Search {
  std::string words;
  std::string cite;
  std::string project; // Its entries come first among equals.
  int64_t limit = 0;
};

// An entry is {cite, type, project, title, body, tags, author, uses}.
class Vault {
public:
  explicit Vault(const Host& host);

  // Only a hash is kept, so the token can be shown this once.
  std::string new_token(const Member& member) const;
  bool revoke(std::string_view name) const;
  std::vector<Member> members() const;
  std::optional<Member> member_with(std::string_view token) const;

  // Gives how many are new. They wait for approval.
  int64_t offer(const std::vector<Json>& candidates, const Member& member) const;
  std::vector<Json> pending() const;
  // Throws Error, and decides nothing, if one of them is unknown.
  void decide(const std::vector<std::string>& cites, bool approved) const;
  std::vector<Json> approved(const Search& search) const;

private:
  Host host_;
  Store store_;
};

} // namespace wolf::workspace
