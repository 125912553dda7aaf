#include "modules/index/symbols/manifests.hpp"
#include "modules/index/symbols/resolver.hpp"
#include "support/catch.hpp"
#include "support/generate.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

namespace wolf::symbols {
namespace {

// The manifests go through the form in which the index stores them.
class Repository {
public:
  Repository(std::string_view sources, const std::map<std::string, std::string>& manifests) {
    for (const std::string_view path : text::split(sources, ' ')) {
      paths_.emplace_back(path);
    }
    for (const auto& [path, content] : manifests) {
      REQUIRE(is_manifest(path));
      paths_.push_back(path);
      for (const syntax::Import& each : unpack_imports(pack(declared_names(path, content)))) {
        resolver_.declare(path, each);
      }
    }
  }

  // The first source is the importer, unless one is named.
  std::string operator()(const std::string& target, std::string_view importer = "") const {
    const auto from = importer.empty() ? 0 : std::ranges::find(paths_, importer) - paths_.begin();
    Paths found;
    for (const size_t file : resolver_.resolve(static_cast<size_t>(from), "vue", {target, {}})) {
      found.push_back(paths_.at(file));
    }
    return text::join(found, " ");
  }

private:
  Paths paths_;
  Resolver resolver_{paths_};
};

} // namespace

TEST_CASE("a package's exports lead to its sources", "[symbols]") {
  const Repository imports(
      "app/a.ts ui/src/main.ts ui/src/node.ts ui/src/web.ts ui/types.d.ts ui/src/icons/cart.tsx "
      "ui/src/icons/own/x.ts ui/code/deep.ts",
      {{"ui/tsconfig.json", R"({"compilerOptions": {"rootDir": "code", "outDir": "made"}})"},
       {"ui/package.json", R"({"name": "@shop/ui", "exports": {
          ".": {"import": {"types": "./dist/main.d.mts", "default": "./dist/esm/main.mjs"}},
          "./io": {"types": "./types.d.ts", "node": "./src/node.ts", "default": ["./src/web.js"]},
          "./i/*": "./dist/icons/*.js", "./i/own/*": null, "./deep": "./made/deep.js"}})"}});

  CHECK(imports("@shop/ui") == "ui/src/main.ts");
  CHECK(imports("@shop/ui/io") == "ui/src/node.ts ui/src/web.ts ui/types.d.ts");
  CHECK(imports("@shop/ui/i/cart") == "ui/src/icons/cart.tsx");
  CHECK(imports("@shop/ui/i/own/x").empty());
  CHECK(imports("@shop/ui/deep") == "ui/code/deep.ts");
  CHECK(imports("@shop/ui/i/cart", "ui/src/web.ts") == "ui/src/icons/cart.tsx");
  CHECK(imports("../ui/dist/main.js") == "ui/src/main.ts");
  CHECK(imports("@shop/other").empty());
}

TEST_CASE("the other maps of package.json are followed", "[symbols]") {
  const Repository imports(
      "a.js src/db/pool.js src/shim.js old/lib/old.js old/lib/web.js old/ts/extra.d.ts "
      "vendor/src/index.ts",
      {{"package.json", R"({"imports": {"#db/*": "./src/db/*.js", "#old": {"node": "old"}},
          "browser": {"fs": "./src/shim.js"}, "dependencies": {"renamed": "file:vendor"}})"},
       {"old/package.json", R"({"name": "old", "main": "lib/old",
          "browser": {"./lib/old.js": "./lib/web.js"}, "typesVersions": {"*": {"*": ["ts/*"]}}})"},
       {"vendor/package.json", R"({"name": "vendor", "module": "dist/vendor.esm.js"})"}});

  CHECK(imports("#db/pool") == "src/db/pool.js");
  CHECK(imports("#db/pool", "old/lib/old.js").empty());
  for (const char* target : {"old", "#old", "./old"}) {
    CHECK(imports(target) == "old/lib/old.js old/lib/web.js");
  }
  CHECK(imports("old/extra") == "old/ts/extra.d.ts");
  CHECK(imports("fs") == "src/shim.js");
  CHECK(imports("renamed") == "vendor/src/index.ts");
}

TEST_CASE("a workspace decides between packages of one name", "[symbols]") {
  const auto [manifest, content, expected] = GENERATE(table<std::string, std::string, std::string>({
      {"package.json", R"({"workspaces": ["packages/*"]})", "packages/ui/index.js"},
      {"package.json", R"({"workspaces": {"packages": ["./packages/**", "!**/test/**"]}})",
       "packages/ui/index.js"},
      {"pnpm-workspace.yaml", "packages:\r\n  - 'packages/*' # Ours.\r\n", "packages/ui/index.js"},
      {"package.json", "{}", ""},
  }));
  const Repository imports("a.js packages/ui/index.js packages/test/ui/index.js",
                           {{manifest, content},
                            {"packages/ui/package.json", R"({"name": "ui"})"},
                            {"packages/test/ui/package.json", R"({"name": "ui"})"}});
  CHECK(imports("ui") == expected);
}

TEST_CASE("a tsconfig has the settings of those that it extends", "[symbols]") {
  const Repository imports(
      "web/src/a.ts web/src/db.ts web/made/route.ts web/base/util.ts shared/db.ts api/a.ts",
      {{"web/tsconfig.json", R"({"extends": ["../configs/old", "@shop/config/app.json"],
          "compilerOptions": {"rootDirs": ["src", "made"]}})"},
       {"api/tsconfig.json", R"({"extends": "../configs/old.json"})"},
       {"configs/old.json", R"({"extends": "./old.json",
          "compilerOptions": {"paths": {"=/*": ["../shared/*"]}}})"},
       {"tools/config/package.json", R"({"name": "@shop/config"})"},
       {"tools/config/app.json", R"({"compilerOptions": {"baseUrl": "${configDir}/base",
          "paths": {"=/*": ["${configDir}/src/*"]}}})"}});

  CHECK(imports("=/db") == "web/src/db.ts");
  CHECK(imports("=/db", "api/a.ts") == "shared/db.ts");
  CHECK(imports("util") == "web/base/util.ts");
  CHECK(imports("./route") == "web/made/route.ts");
}

TEST_CASE("the aliases of frameworks need no generated config", "[symbols]") {
  const Repository imports(
      "kit/src/a.svelte kit/src/lib/index.ts kit/src/lib/Row.svelte kit/src/lib/s.svelte.ts "
      "nuxt/nuxt.config.ts nuxt/app/app.vue nuxt/app/Row.vue nuxt/server/db.ts",
      {{"kit/package.json", "{}"},
       {"kit/tsconfig.json", R"({"extends": "./.svelte-kit/tsconfig.json"})"}});

  CHECK(imports("$lib") == "kit/src/lib/index.ts");
  CHECK(imports("$lib/Row.svelte?raw") == "kit/src/lib/Row.svelte");
  CHECK(imports("./lib/s.svelte") == "kit/src/lib/s.svelte.ts");
  CHECK(imports("~/Row.vue", "nuxt/app/app.vue") == "nuxt/app/Row.vue");
  CHECK(imports("@/Row", "nuxt/app/app.vue") == "nuxt/app/Row.vue");
  CHECK(imports("~~/server/db", "nuxt/app/app.vue") == "nuxt/server/db.ts");
  CHECK(imports("$app/stores").empty());
}

TEST_CASE("any manifest and import give files of the project or none", "[symbols]") {
  std::mt19937 random(19);
  const auto some = [&] {
    return test::mixture(random, {"a", ".", "/", "*", "#", "@", "dist", ".js", "${configDir}"}, 4);
  };
  for (int round = 0; round < 300; ++round) {
    const Json map = Json::object({{some(), Json::array({some()})}, {some(), some()}});
    const Json all =
        Json::object({{"name", "a"},
                      {"main", some()},
                      {"exports", map},
                      {"imports", map},
                      {"browser", map},
                      {"extends", some()},
                      {"compilerOptions", Json::object({{"paths", map}, {"outDir", some()}})}});
    const Repository imports("a/a.ts a/src/index.ts",
                             {{"a/package.json", all.dump()}, {"a/tsconfig.json", all.dump()}});
    REQUIRE_NOTHROW(imports(some()));
  }
}

} // namespace wolf::symbols
