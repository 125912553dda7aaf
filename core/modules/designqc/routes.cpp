#include "modules/designqc/routes.hpp"

#include "util/platform/files.hpp"
#include "util/platform/paths.hpp"
#include "util/text/strings.hpp"
#include "util/text/word_list.hpp"

#include <algorithm>
#include <array>
#include <optional>

namespace wolf::designqc {
namespace {

using Parts = std::vector<std::string_view>;

struct Route {
  Parts segments;
  bool is_api = false;
};

struct SourceFile {
  Parts folders;
  std::string_view stem;
  bool is_plain_script = false; // .js or .ts
};

bool is_hidden(std::string_view part) { return part.starts_with('_'); }

// pages/blog/index.tsx. A name such as feed.xml.js is an endpoint.
std::optional<Route> by_file_name(const SourceFile& file) {
  Route route{file.folders, file.is_plain_script && text::contains(file.stem, ".")};
  if (file.stem != "index") {
    route.segments.push_back(file.stem);
  }
  return std::ranges::any_of(route.segments, is_hidden) || text::is_listed(file.stem, "404 500")
             ? std::nullopt
             : std::optional(route);
}

// app/blog/page.tsx. Slots and intercepting routes show inside other pages.
std::optional<Route> by_page_file(const SourceFile& file) {
  const bool is_api = file.stem == "route" && file.is_plain_script;
  const bool is_part = std::ranges::any_of(file.folders, [](std::string_view folder) {
    return is_hidden(folder) || folder.starts_with('@') || folder.starts_with("(.");
  });
  return (is_api || file.stem == "page") && !is_part ? std::optional(Route{file.folders, is_api})
                                                     : std::nullopt;
}

// src/routes/blog/+page.svelte
std::optional<Route> by_plus_file(const SourceFile& file) {
  const std::string_view kind = file.stem.substr(0, file.stem.find('@'));
  return text::is_listed(kind, "+page +server")
             ? std::optional(Route{file.folders, kind != "+page"})
             : std::nullopt;
}

// app/routes/blog._index.tsx, or app/routes/blog/route.tsx
std::optional<Route> by_dotted_name(const SourceFile& file) {
  if (file.folders.size() != (file.stem == "route" ? 1U : 0U)) {
    return std::nullopt;
  }
  Route route{text::split(file.folders.empty() ? file.stem : file.folders[0], '.'),
              file.is_plain_script};
  std::erase_if(route.segments, is_hidden);
  for (std::string_view& segment : route.segments) {
    segment.remove_suffix(segment.ends_with('_') ? 1 : 0);
  }
  return route;
}

struct Convention {
  std::string_view folder;
  std::optional<Route> (*route_of)(const SourceFile&);
};

constexpr std::array<Convention, 7> conventions = {{{"pages", by_file_name},
                                                    {"src/pages", by_file_name},
                                                    {"app/pages", by_file_name},
                                                    {"app", by_page_file},
                                                    {"src/app", by_page_file},
                                                    {"src/routes", by_plus_file},
                                                    {"app/routes", by_dotted_name}}};

// Links are not followed.
void add_files(const std::string& root, const std::string& prefix,
               std::vector<std::string>& files) {
  for (const auto& [name, type] : platform::list_folder(root + "/" + prefix)) {
    if (name.starts_with('.') || name == "node_modules") {
      continue;
    }
    if (type == platform::FileType::folder) {
      add_files(root, prefix + name + "/", files);
    } else {
      files.push_back(prefix + name);
    }
  }
}

std::optional<SourceFile> source_file(std::string_view path) {
  const std::string extension = platform::extension_of(path);
  if (!text::is_listed(extension, "js jsx ts tsx vue svelte astro md mdx html")) {
    return std::nullopt;
  }
  Parts folders = text::split(path.substr(0, path.size() - extension.size() - 1), '/');
  const std::string_view stem = folders.back();
  folders.pop_back();
  return text::is_listed(platform::extension_of(stem), "test spec stories d")
             ? std::nullopt
             : std::optional(SourceFile{folders, stem, text::is_listed(extension, "js ts")});
}

void add_route(Route route, bool is_named_by_file, Routes& routes) {
  std::erase_if(route.segments, [](std::string_view segment) {
    return segment.starts_with('(') && segment.ends_with(')');
  });
  const std::string path = "/" + text::join(route.segments, "/");
  const bool is_capitalised = std::ranges::any_of(route.segments, [](std::string_view segment) {
    return !segment.empty() && text::is_upper(segment.front());
  });
  (route.is_api || (path + "/").starts_with("/api/") ? routes.api
   : path.find_first_of("[$") != std::string::npos   ? routes.dynamic
   : is_named_by_file && is_capitalised              ? routes.components
                                                     : routes.pages)
      .push_back(path);
}

} // namespace

Routes discover_routes(const std::string& folder) {
  Routes routes{{"/"}, {}, {}, {}};
  for (const auto& [place, route_of] : conventions) {
    std::vector<std::string> files;
    if (const std::string root = platform::join_path(folder, place); platform::is_folder(root)) {
      add_files(root, "", files);
    }
    for (const std::string& path : files) {
      const std::optional<SourceFile> file = source_file(path);
      if (const std::optional<Route> route = file ? route_of(*file) : std::nullopt) {
        add_route(*route, route_of == by_file_name, routes);
      }
    }
  }
  for (auto* list : {&routes.pages, &routes.dynamic, &routes.api, &routes.components}) {
    std::ranges::sort(*list, {}, [](const std::string& route) {
      return std::pair(std::ranges::count(route, '/'), std::string_view(route));
    });
    list->erase(std::ranges::unique(*list).begin(), list->end());
  }
  return routes;
}

} // namespace wolf::designqc
