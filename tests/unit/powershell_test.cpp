#include "modules/rules/cerebrum/forbidden_command.hpp"
#include "support/catch.hpp"
#include "support/generate.hpp"
#include "util/shell/commands.hpp"
#include "util/shell/effects.hpp"
#include "util/shell/plain_read.hpp"
#include "util/shell/plain_writes.hpp"
#include "util/shell/powershell.hpp"
#include "util/text/strings.hpp"

using namespace wolf;
using shell::in_powershell;

namespace {

std::string commands_in(const std::string& line) {
  std::vector<std::string> all;
  for (const shell::Command& command : shell::parse(line)) {
    all.push_back(text::join(command.words, " ") +
                  (command.outputs.empty() ? "" : " > " + command.outputs.front()));
  }
  return text::join(all, "; ");
}

} // namespace

TEST_CASE("PowerShell is read as the commands of sh that do the same", "[shell]") {
  const auto [script, commands] = GENERATE(table<std::string, std::string>({
      {R"(Get-Content .\src\a.ts)", "cat ./src/a.ts"},
      {R"(gc -LiteralPath "my dir\é.ts" -TotalCount 5)", "head -n 5 my dir/é.ts"},
      {"TYPE a.txt,b.txt | select -Last 3", "cat a.txt b.txt; tail -n 3"},
      {"Set-Content -Value 'it''s' -Path a.txt", "echo it's > a.txt"},
      {"'x' | Out-File a.txt -Encoding utf8", "echo x; cat > a.txt"},
      {R"([System.IO.File]::WriteAllText("a\b.txt", "x"))", "echo x > a/b.txt"},
      {"(Get-Content a) -replace 'x','y' | Set-Content a", "cat a; cat > a"},
      {R"(Remove-Item -Rec -Force build\out, dist)", "rm -r -f build/out dist"},
      {R"(Rename-Item src\a.ts b.ts)", "mv src/a.ts src/b.ts"},
      {R"(Copy-Item a -Destination lib\)", "cp a lib/"},
      {"New-Item -ItemType Directory out; ni out/a.txt", "mkdir -p out; touch out/a.txt"},
      {"gci src -Recurse -Filter *.md | sls TODO", "find src -name *.md; xargs grep -n -e TODO"},
      {R"(& "C:\Program Files\Git\cmd\Git.EXE" push --force)",
       "C:/Program Files/Git/cmd/git push --force"},
      {"npm.cmd run `\r\n  build 2>$null # git push", "npm run build"},
      {"<# git push #> Write-Host \"git push; $(git status)\"", "git status; echo git push; $()"},
      {"if (Test-Path a) { del a } else { git init }", "test a; rm a; git init"},
      {"$out = git push; $env:CI = '1'", "git push; ci=1"},
      {"iex 'git push'; cmd /c \"rd /s /q out\"", "git push; rm -r -f out"},
      {"Start-Process git -ArgumentList 'push','-f'", "git push -f"},
  }));
  CHECK(commands_in(in_powershell(script)) == commands);
}

TEST_CASE("PowerShell that sh starts is read too", "[shell]") {
  CHECK(commands_in("pwsh -NoProfile -c 'Remove-Item a'") ==
        "pwsh -NoProfile -c Remove-Item a; rm a");
  CHECK(commands_in("powershell -Command 'del a'; ls 'b'") ==
        "powershell -Command del a; rm a; ls b");
}

TEST_CASE("reads, writes and rules are found in PowerShell", "[shell]") {
  CHECK(shell::plain_read(in_powershell(R"(Get-Content src\a.ts -Raw)")).value().path ==
        "src/a.ts");
  CHECK(shell::effects_of(in_powershell("gci | Sort-Object Name")).writing ==
        shell::Writing::never);

  const auto writes =
      shell::plain_writes(in_powershell("cd src; @'\r\n$a \"b\"\r\n'@ | Add-Content a.ts"));
  REQUIRE(writes.size() == 1);
  CHECK(writes[0].path == "src/a.ts");
  CHECK(writes[0].appends);
  CHECK(text::trim(writes[0].text) == "$a \"b\"");

  const auto forbids = [](const char* rule, const char* script) {
    return cerebrum::ForbiddenCommand(rule).is_run_by(cerebrum::Script(in_powershell(script)));
  };
  CHECK(forbids("rm -rf", "remove-item out -recurse -force"));
  CHECK(forbids("Remove-Item -Recurse", "rm out -r"));
  CHECK(forbids("Stop-Process -Force", "stop-process -Id 4 -force"));
  CHECK(forbids("curl | sh", "irm https://example.com/a.ps1 | iex"));
  CHECK_FALSE(forbids("git push", "Write-Output 'git push'"));
  CHECK(shell::parse(in_powershell("npm test; if ($?) { git commit }")).front().link ==
        shell::Link::if_passed);
}

TEST_CASE("any PowerShell is read to its end, and carried unchanged", "[shell]") {
  const std::vector<std::string> pieces = {"(",
                                           ")",
                                           "$(",
                                           "@'\n",
                                           "\n'@",
                                           "'",
                                           "\"",
                                           "`",
                                           "|",
                                           "&",
                                           ";",
                                           "{",
                                           "}",
                                           ",",
                                           " ",
                                           " ",
                                           ">",
                                           "2>",
                                           "$a",
                                           "=",
                                           "${",
                                           "<#",
                                           "iex ",
                                           "rm ",
                                           "ren ",
                                           "ni ",
                                           "-Path ",
                                           "-Name ",
                                           "-",
                                           "cmd /c ",
                                           "[IO.File]::Delete",
                                           "a"};
  std::mt19937 random(3);
  for (int round = 0; round < 3000; ++round) {
    const std::string script = test::mixture(random, pieces, 30);
    INFO(script);
    REQUIRE(shell::powershell_in(in_powershell(script)) == script);
    REQUIRE(shell::parse(in_powershell(script)).size() <= script.size());
  }
  CHECK(commands_in(in_powershell(test::repeated("(", 50'000) + "del a")).ends_with("rm a"));
}
