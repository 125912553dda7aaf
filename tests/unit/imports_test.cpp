#include "modules/index/symbols/graph.hpp"
#include "modules/index/symbols/manifests.hpp"
#include "modules/index/symbols/query.hpp"
#include "modules/index/symbols/resolver.hpp"
#include "support/catch.hpp"
#include "util/text/strings.hpp"

#include <random>

namespace wolf::symbols {
namespace {

// The first of `files` is the importer. Each manifest declares the name `package`.
std::string resolved(std::string_view language, std::string_view files, const std::string& target,
                     const Paths& names = {}, const std::string& package = "") {
  Paths paths;
  for (const std::string_view path : text::split(files, ' ')) {
    paths.emplace_back(path);
  }
  Resolver resolver(paths);
  for (const std::string& path : paths) {
    if (is_manifest(path)) {
      resolver.declare(path, {package, {}});
    }
  }
  Paths found;
  for (const size_t file : resolver.resolve(0, language, {target, names})) {
    found.push_back(paths[file]);
  }
  return text::join(found, " ");
}

} // namespace

TEST_CASE("script imports find index files and TypeScript sources", "[symbols]") {
  CHECK(resolved("typescript", "src/a.ts src/b.ts", "./b.js") == "src/b.ts");
  CHECK(resolved("javascript", "src/a.js lib/index.js", "../lib") == "lib/index.js");
  CHECK(resolved("javascript", "src/a.js index.js", "..") == "index.js");
  CHECK(resolved("javascript", "a.js react.js", "react").empty());
  CHECK(resolved("tsx", "a.tsx ui/package.json ui/src/index.ts", "@shop/ui", {}, "@shop/ui") ==
        "ui/src/index.ts");
}

TEST_CASE("Python imports find modules and packages", "[symbols]") {
  const std::string files = "p/q/a.py p/__init__.py p/q/__init__.py p/b.py p/q/os.py src/s/m.py";
  CHECK(resolved("python", files, "..b") == "p/b.py");
  CHECK(resolved("python", files, "p", {"b", "thing"}) == "p/b.py p/__init__.py");
  CHECK(resolved("python", files, ".", {"os"}) == "p/q/os.py");
  CHECK(resolved("python", files, "s.m") == "src/s/m.py");
  CHECK(resolved("python", files, "os").empty());
}

TEST_CASE("an include is never a guess among several", "[symbols]") {
  CHECK(resolved("c", "m.c x/net/a.h x/subnet/a.h", "net/a.h") == "x/net/a.h");
  CHECK(resolved("c", "m.c x/a.h y/a.h", "a.h").empty());
  CHECK(resolved("cpp", "x/m.cpp x/a.h y/a.h", "a.h") == "x/a.h");
  CHECK(resolved("c", "x/m.c include/a.h tools/include/a.h", "a.h") == "include/a.h");
}

TEST_CASE("Go and Rust imports follow their manifests", "[symbols]") {
  CHECK(declared_names("go.mod", "// x\nmodule example.com/m // y\n").at(0).target ==
        "example.com/m");
  CHECK(declared_names("Cargo.toml", "[[bin]]\nname = \"x\"\n[package]\nname = \"a-b\"")
            .at(0)
            .target == "a_b");
  const std::string go = "main.go go.mod db/a.go db/b.go db/a_test.go";
  CHECK(resolved("go", go, "example.com/m/db", {}, "example.com/m") == "db/a.go db/b.go");
  CHECK(resolved("go", go, "other.org/db", {}, "example.com/m").empty());
  const std::string rust = "src/a.rs src/lib.rs src/a/b.rs src/c/mod.rs u/Cargo.toml u/src/lib.rs";
  CHECK(resolved("rust", rust, "self::b") == "src/a/b.rs");
  CHECK(resolved("rust", rust, "crate::c::Thing") == "src/c/mod.rs");
  CHECK(resolved("rust", rust, "super::Thing") == "src/lib.rs");
  CHECK(resolved("rust", rust, "util::Thing", {}, "util") == "u/src/lib.rs");
  CHECK(resolved("rust", rust, "std::c").empty());
}

TEST_CASE("the other languages' imports follow their folders", "[symbols]") {
  CHECK(resolved("java", "M.java src/com/x/Y.java", "com.x.Y.member") == "src/com/x/Y.java");
  CHECK(resolved("java", "M.java a/com/x/Y.java b/com/x/Y.java", "com.x.Y").empty());
  CHECK(resolved("kotlin", "M.kt com/x/Y.kt com/x/Z.java", "com.x.*") == "com/x/Z.java com/x/Y.kt");
  CHECK(resolved("kotlin", "M.kt com/x/Util.kt com/y/Y.kt", "com.x.format") == "com/x/Util.kt");
  CHECK(resolved("kotlin", "M.kt src/main/kotlin/A.kt", "kotlin.Pair").empty());
  CHECK(resolved("csharp", "M.cs Shop.Core/Models/A.cs", "Shop.Core.Models") ==
        "Shop.Core/Models/A.cs");
  CHECK(resolved("csharp", "M.cs Shop.csproj Models/A.cs", "Shop.Models") == "Models/A.cs");
  CHECK(resolved("swift", "m.swift Sources/Kit/A.swift", "Kit") == "Sources/Kit/A.swift");
  CHECK(resolved("ruby", "spec/a.rb lib/shop/cart.rb", "shop/cart") == "lib/shop/cart.rb");
  CHECK(resolved("php", "i.php app/Models/User.php", "App\\Models\\User") == "app/Models/User.php");
  CHECK(resolved("scala", "M.scala a/com/x/Y.scala", "com.x.Y") == "a/com/x/Y.scala");
  CHECK(resolved("lua", "init.lua lua/shop/cart/init.lua", "shop.cart") ==
        "lua/shop/cart/init.lua");
  CHECK(resolved("hcl", "env/main.tf net/a.tf net/b.tf", "../net") == "net/a.tf net/b.tf");
  const std::string elixir =
      "a.exs lib/shop/tax_rate.ex lib/shop_web/live/cart.ex lib/shop/repo.ex";
  CHECK(resolved("elixir", elixir, "Shop.TaxRate") == "lib/shop/tax_rate.ex");
  CHECK(resolved("elixir", elixir, "ShopWeb.Cart") == "lib/shop_web/live/cart.ex");
  CHECK(resolved("elixir", elixir, "Ecto.Repo").empty());
  CHECK(resolved("shell", "bin/a.sh bin/lib.sh", "$(dirname \"$0\")/lib.sh") == "bin/lib.sh");
}

TEST_CASE("any import resolves to project files or to none", "[symbols]") {
  const Paths paths = {"a/a.x", "a/__init__.py", "a.rs", "lib.rs", "a/a.java", "a/a.cs"};
  const Resolver resolver(paths);
  std::mt19937 random(4);
  for (int round = 0; round < 500; ++round) {
    std::string target;
    for (size_t count = random() % 6; count > 0; --count) {
      target += Paths{"a", ".", "/", "::", "super", "\\", "$", "*"}[random() % 8];
    }
    for (const char* language :
         {"python", "tsx", "go", "rust", "java", "csharp", "swift", "ruby", "php", "shell", "c"}) {
      for (const size_t file : resolver.resolve(0, language, {target, {"a"}})) {
        REQUIRE(file < paths.size());
      }
    }
  }
}

TEST_CASE("importance is the percentile of PageRank with ties averaged", "[symbols]") {
  const std::vector<double> ranks = pagerank({{2}, {2}, {3}, {}});
  CHECK(ranks[3] == 1);
  CHECK(percentiles(ranks) == std::vector{0.5 / 3, 0.5 / 3, 2.0 / 3, 1.0});
}

TEST_CASE("names split into words at humps and separators", "[symbols]") {
  CHECK(words_of("parseHTTPUrl") == Paths{"parse", "http", "url"});
  CHECK(words_of("__PARSE_http url") == Paths{"parse", "http", "url"});
}

} // namespace wolf::symbols
