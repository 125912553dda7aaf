#include "formats/secret_files.hpp"
#include "modules/index/anatomy/describe.hpp"
#include "modules/index/anatomy/examine.hpp"
#include "support/catch.hpp"
#include "util/text/utf8.hpp"

#include <random>

namespace wolf::anatomy {

TEST_CASE("a description comes from the doc comment", "[anatomy]") {
  CHECK(describe("a.ts", "/**\n * Retry queue\n * with backoff. More.\n */") ==
        "Retry queue with backoff.");
  CHECK(describe("a.sh", "#!/bin/sh\n# shellcheck disable=SC1\n# Deploys the site\n") ==
        "Deploys the site");
  CHECK(describe("a.py", "# -*- coding: utf-8 -*-\n# vim: ts=4\nr'''\nParses dates.\n'''") ==
        "Parses dates.");
  CHECK(describe("a.js", "'use strict';\n/* eslint-disable */\n// @ts-check\n// Signs in\n") ==
        "Signs in");
  CHECK(describe("net/queue.py", "'''net.queue\n\nRetries.'''") == "Retries.");
  CHECK(describe("a.h", "/* $NetBSD: a.h $ */\n#define N 1\n// About the next line\n").empty());
  CHECK(describe("a.rs", "//! 连接池\n") == "连接池");
  CHECK(describe("src/q.c", "// SPDX-License-Identifier: MIT\n/*\n * q.c - Ring buffer\n *\n * "
                            "Copyright 2020 X\n */") == "Ring buffer");
  CHECK(
      describe("A.java", "package a;\nimport b.C;\n\n/** Holds orders. */\n@Entity\nclass A {}") ==
      "Holds orders.");
  CHECK(describe("a.js", "// Validates license keys\n") == "Validates license keys");
}

TEST_CASE("a licence is no description", "[anatomy]") {
  const std::string licence = "// Copyright 2020 The Authors.\n//\n// Licensed under the Apache "
                              "License\n//\n// Unless required by law, nothing.\n\n";
  CHECK(describe("a.go", licence + "// Package a sorts.\npackage a\n") == "Package a sorts.");
  CHECK(describe("a.go", licence + "package a\n").empty());
  CHECK(describe("a.js", "/* Copyright (c) X\n\nMIT License\n\nText\n@file Draws maps */") ==
        "Draws maps");
}

TEST_CASE("documents and manifests give their title", "[anatomy]") {
  CHECK(describe("a.md", "<!--\n# no\n-->\n```\n# no\n```\n# [Guide](u) ![b](c) #\n") == "Guide");
  CHECK(describe("a.md", "---\ntitle: T\ndescription: \"How to ship\"\n---\n# H\n") ==
        "How to ship");
  CHECK(describe("a.md", "# Using C#\n") == "Using C#");
  CHECK(describe("a.rst", "=====\nUsage\n=====\n") == "Usage");
  CHECK(describe("a.html", "<html><TITLE>\n Shop </TITLE>") == "Shop");
  CHECK(describe("package.json", R"({"a":{"description":"no"},"description":"A \"shop\"","cut)") ==
        "A \"shop\"");
  CHECK(describe("Cargo.toml", "[x]\ndescription = 'no'\n[package]\ndescription = \"Fast\"\n") ==
        "Fast");
}

TEST_CASE("a file without a comment gives its names or nothing", "[anatomy]") {
  CHECK(describe("a.ts", "import x from 'x';\n// About f\nexport async function f() {}\n"
                         "function g() {}\nexport { h as i,\n j };") == "Exports f, i, j");
  CHECK(describe("a.py", "import os\nclass A:\n  def m(): pass\ndef _p(): pass\ndef b(): pass") ==
        "Defines A, b");
  CHECK(describe("a.kt", "fun String.shout() = 1\nfun interface Task") == "Defines shout, Task");
  CHECK(describe("a.ex", "defmodule Shop.Cart do") == "Defines Cart");
  CHECK(describe("a.c", "#include <a.h>\nstruct b;\nstatic int *run(void)\n{\n}") == "Defines run");
  CHECK(describe("a.js", "module.exports = retire;") == "Exports retire");
  CHECK(describe("a.js", "// ------\nconsole.log(1);").empty());
  CHECK(describe("a.json", R"({"description":"a row of data"})").empty());
}

TEST_CASE("key files are secret in any letter case", "[anatomy][fault33]") {
  for (const char* path :
       {".env", "a/.ENV.local", "ID_RSA", "x/Server.PEM", ".pem", "Credentials"}) {
    CHECK(knowledge::is_secret_file(path));
  }
  for (const char* path : {"key", "src/env.js", "credentials.ts", "monkey", "key/a.js"}) {
    CHECK_FALSE(knowledge::is_secret_file(path));
  }
}

TEST_CASE("any text gives one line of UTF-8", "[anatomy][fault17]") {
  const std::vector<std::string> pieces = {
      "/*",     "*/",   "//",          "#",       "# ",    "=",         "\n",
      "\n",     " ",    "\"\"\"",      "\"",      "'",     "---",       "é",
      "😀",     "a",    ". ",          "(",       ")",     "{",         "](",
      "[",      "<h1",  "<title>",     "</title", ">",     "export ",   "export {",
      "class ", "\\",   "description", ":",       "@file", "<summary>", "</summary>",
      "—",      "a.js", "\t",          "r"};
  std::mt19937 random(7);
  for (int round = 0; round < 3000; ++round) {
    std::string head;
    for (auto count = random() % 12; count > 0; --count) {
      head += pieces[random() % pieces.size()];
    }
    for (const char* path : {"a.js", "a.py", "a.c", "a.md", "a.html", "a.toml", "package.json"}) {
      INFO(path << ": " << head);
      const std::string description = describe(path, head);
      REQUIRE((description == text::valid_utf8(description) &&
               description.find('\n') == std::string::npos));
    }
  }
}

} // namespace wolf::anatomy
