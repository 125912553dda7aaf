#include "support/catch.hpp"
#include "support/generate.hpp"
#include "util/shell/commands.hpp"
#include "util/shell/plain_read.hpp"
#include "util/shell/plain_writes.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

using namespace wolf;

namespace {

// "git,add | ls"
std::string programs(std::string_view script) {
  std::vector<std::string> found;
  for (const shell::Command& command : shell::parse(script)) {
    if (const auto words = shell::program_words(command); !words.empty()) {
      found.push_back(text::join(words, ","));
    }
  }
  return text::join(found, " | ");
}

std::string read_of(std::string_view script) {
  const auto read = shell::plain_read(script);
  return read ? text::format("{} {}-{}", read->path, read->first_line, read->last_line) : "none";
}

// "f>text" or "f>>text", joined by "|".
std::string writes_of(std::string_view script) {
  std::vector<std::string> found;
  for (const shell::PlainWrite& write : shell::plain_writes(script)) {
    found.push_back(write.path + (write.appends ? ">>" : ">") + write.text);
  }
  return text::join(found, "|");
}

} // namespace

TEST_CASE("a script splits into its simple commands", "[shell]") {
  CHECK(programs("a 1; b && c || d | e & f\r\ng |& h") == "a,1 | b | c | d | e | f | g | h");
  CHECK(programs("(cd x && make) # rm -rf /\nls a#b") == "cd,x | make | ls,a#b");
  CHECK(programs("git \\\n  push") == "git,push");
  CHECK(programs("if ! a; then b; else { c; }; fi") == "a | b | c");
  CHECK(programs("for f in rm x; do b $f; done") == "b,$f");
  CHECK(programs("clean() { rm x; }") == "rm,x");
  CHECK(programs("list=(rm x) ; echo $((1 << 2)) ${a:-b c}\nls") == "echo,$(),${a:-b c} | ls");
}

TEST_CASE("quotes and escapes make words and never commands", "[shell]") {
  CHECK(programs(R"(echo 'a; b' "c | \"d\" \e" f\ g '' $'h\'i')") ==
        R"(echo,a; b,c | "d" \e,f g,,h'i)");
  CHECK(programs(R"sh(echo '$(a)' "\$(b) <(c)")sh") == "echo,$(a),$(b) <(c)");
  CHECK(programs("echo \"never closed; rm x") == "echo,never closed; rm x");
}

TEST_CASE("substitutions and inner scripts are commands too", "[shell]") {
  CHECK(programs("echo \"x $(a \"$(b)\") `c d`\"") == "b | a,$() | c,d | echo,x $() $()");
  CHECK(programs("diff <(a) <(b)") == "a | b | diff,$(),$()");
  CHECK(programs("/bin/bash -o pipefail -lc 'a; b'") == "/bin/bash,-o,pipefail,-lc,a; b | a | b");
  CHECK(programs("eval 'a 1' 2") == "eval,a 1,2 | a,1,2");
  CHECK(programs("bash run.sh -c x") == "bash,run.sh,-c,x");
}

TEST_CASE("redirections and here-documents are no words", "[shell]") {
  CHECK(programs(">out a 2>&1 b &>> log <in <<<'rm x'") == "a,b");
  CHECK(programs("cat <<A <<-'B' | wc\nrm x\nA\nrm y\n\tB\nls") == "cat | wc | ls");
  CHECK(programs("git commit -m \"$(cat <<'EOF'\ndon't ) rm x\nEOF\n)\" && ls") ==
        "cat | git,commit,-m,$() | ls");
}

TEST_CASE("the program is found behind wrappers", "[shell]") {
  CHECK(programs("A=1 sudo -Eu root env -u B C=2 nohup time -p timeout -s 9 5 make x") == "make,x");
  CHECK(programs("xargs -0 -n 1 -I{} rm {}") == "rm,{}");
  CHECK(programs("A=1; command -v rm; sudo -u").empty());
}

TEST_CASE("any words survive quoting and any script parses", "[shell][property]") {
  const std::vector<std::string> pieces = {"'", "\"", "\\", "$(", ")", "(",  "`",     "<<",    ">",
                                           "&", "|",  ";",  "\n", " ", "${", "}",     "#",     "a",
                                           "2", "$'", "((", "=",  "é", "\r", "eval ", "sh -c "};
  std::mt19937 random(1);
  for (int round = 0; round < 3000; ++round) {
    const std::string soup = test::mixture(random, pieces, 14);
    CAPTURE(soup);
    REQUIRE_NOTHROW(programs(soup) + read_of(soup));
    const auto commands = shell::parse("echo '" + text::replace_all(soup, "'", "'\\''") + "'");
    REQUIRE(commands.size() == 1);
    REQUIRE(commands[0].words == std::vector<std::string>{"echo", soup});
  }
}

TEST_CASE("deep nesting neither overflows nor hides the command", "[shell][fault15]") {
  for (const char* opener : {"(", "$(", "<(", "sudo ", "{ "}) {
    const auto commands = shell::parse(test::repeated(opener + std::string(" "), 100'000) + "make");
    CHECK(std::ranges::any_of(commands, [](const shell::Command& command) {
      return text::join(shell::program_words(command), " ") == "make";
    }));
  }
  CHECK(shell::parse(test::repeated("eval ", 20'000)).size() < 20);
}

TEST_CASE("a plain read names its file and lines", "[shell]") {
  CHECK(read_of("cat 'my notes.md'\n") == "my notes.md 0-0");
  CHECK(read_of("cat 'app/[id].ts'") == "app/[id].ts 0-0");
  CHECK(read_of("head a") == "a 1-10");
  CHECK(read_of("head -n 5 a") == "a 1-5");
  CHECK(read_of("head -7 a") == "a 1-7");
  CHECK(read_of("sed -n '3,9p' a") == "a 3-9");
  CHECK(read_of("sed -n '3,$p' a") == "a 3-0");
  CHECK(read_of("sed -n 4p a") == "a 4-4");
}

TEST_CASE("anything else is no plain read", "[shell]") {
  for (const char* script : {"",
                             "cat",
                             "cat -",
                             "cat -n a",
                             "cat a b",
                             "cat a | wc",
                             "cat a > b",
                             "cat a 2>&1",
                             "cat a &",
                             "cat *.md",
                             "cat ~/a",
                             "cat \"$F\"",
                             "cat $(ls)",
                             "cd x && cat a",
                             "head -n -5 a",
                             "head -c 5 a",
                             "head -n 0 a",
                             "head -99999999999 a",
                             "sed -n '9,3p' a",
                             "sed -n '/x/p' a",
                             "sed -n '$p' a",
                             "sed '1,2p' a",
                             "sed -n \"3,$p\" a",
                             "tail a"}) {
    CAPTURE(script);
    CHECK(read_of(script) == "none");
  }
}

TEST_CASE("text that a script spells out is traced to its file", "[shell][fault18]") {
  CHECK(writes_of("cat > f <<'EOF'\na $b\nEOF\nls") == "f>a $b\n");
  CHECK(writes_of("cat <<EOF >>f && ls\na $b ${c}\nEOF") == "f>>a $ $}\n");
  CHECK(writes_of("cat <<A >f; cat <<B >g\n1\nA\n2\nB") == "f>1\n|g>2\n");
  CHECK(writes_of("cat <<EOF | sudo tee -a f g >/dev/null\nx\nEOF") ==
        "/dev/null>x\n|f>>x\n|g>>x\n");
  CHECK(writes_of("echo a b >'my f' 2>log; echo -e 'c\\nd' >>'my f'") == "my f>a b\nc\nd\n");
  CHECK(writes_of("cd src && printf 'a\\n' >f; cat >g <<<x") == "src/f>a\n|src/g>x\n");
  for (const char* script :
       {"echo a >&2", "echo a 2>f", "echo a >$f", "echo a | sed s/a/b/ >f", "echo a || tee f",
        "cat g >f", "cd $d; echo a >f", "(cd d); echo a >f", "echo 'a > f'"}) {
    CAPTURE(script);
    CHECK(writes_of(script).empty());
  }
}

TEST_CASE("a here-document is a script only for a shell", "[shell]") {
  CHECK(programs("bash -e <<'EOF'\nrm x\nEOF\nls") == "bash,-e | rm,x | ls");
  CHECK(programs("bash run.sh <<'EOF'\nrm x\nEOF") == "bash,run.sh");
}

TEST_CASE("only the start of a huge script is read", "[shell][fault15]") {
  CHECK(programs("a" + std::string(shell::longest_parsed - 3, ' ') + ";b;c") == "a | b");
}
