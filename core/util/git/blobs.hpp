// The contents of files as git keeps them.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace wolf::git {

// The id of this content in a repository that uses SHA-1.
std::string blob_id(std::string_view content);

// By id, those that the repository of `folder` has. It starts git, unless there are no ids, but
// nothing that the repository's config names.
std::map<std::string, std::string> read_blobs(const std::string& folder,
                                              const std::vector<std::string>& ids);

} // namespace wolf::git
