#include "modules/privacy/redact.hpp"
#include "support/catch.hpp"
#include "support/generate.hpp"
#include "util/text/strings.hpp"

#include <algorithm>

using namespace wolf;
using privacy::redact;

namespace {

// § marks where the secret stands.
const std::vector<std::string> places = {
    "mysql -u root -p§ shop",
    "mysql -e \"a; b\" -p'§'",
    "mysqldump \\\n  -p§ shop",
    "docker login -u me -p § registry.example",
    "sshpass -p § ssh -p 22 host",
    "redis-cli -h db -a § ping",
    "tool --password § --verbose",
    "tool --db-password=§",
    "tool --token \"§\"",
    "tool --api-key §",
    "java -Ddb.password=§ -jar a.jar",
    "curl 'https://a.example/?a=1&b=2' -sSu me:§",
    "curl --user 'me:§' a.example",
    "curl -H 'Authorization: Bearer §' a.example",
    R"({"Authorization": "Basic §"})",
    "curl -H \"X-Api-Key: §\" a.example",
    "git clone https://me:§@a.example/r.git",
    "DATABASE_URL=postgres://app:§@db:5432/shop",
    "redis://:§@cache",
    "https://a.example/?page=2&access_token=§&sort=up",
    R"(curl -d '{"user":"me","password":"§"}')",
    R"(curl -d "{\"password\": \"§\", \"a\": 1}")",
    "export GITHUB_TOKEN=§ && make",
    "PGPASSWORD=§ psql",
    "AWS_SECRET_ACCESS_KEY = \"§\"",
    "db:\r\n  password: §\r\n  port: 5432",
    "const apiKey = '§';",
    "config['client_secret'] = '§'",
    "Server=db;Password=§;Pooling=true",
    "//registry.example/:_authToken=§",
    "api_key: str = \"§\"",
    R"({"token": "§"})",
    "echo \"§\" | docker login -u me --password-stdin",
    "CREATE USER me IDENTIFIED BY '§';",
};

std::string filled(const std::string& place, std::string_view secret) {
  return text::replace_all(place, "§", secret);
}

} // namespace

TEST_CASE("a secret is masked and nothing around it", "[privacy][fault32]") {
  for (const std::string& place : places) {
    for (const char* secret : {"FAKE123", "swordfish", "p@ss!w0rd", "84721903", "aB3/dE+f9=="}) {
      CHECK(redact(filled(place, secret)) == filled(place, "***"));
    }
  }
  CHECK(redact("password=\"two words\" next") == "password=\"***\" next");
  for (const char* place : {"- **Password:** §.", "the token: `§` works", "the password is §.",
                            "aws configure set aws_secret_access_key §", "ENV DB_PASSWORD §",
                            "<password>§</password>", "define('DB_PASSWORD', '§');",
                            "https://hooks.slack.com/services/T0/B0/§", "curl -H 'X: Bearer §'"}) {
    CHECK(redact(filled(place, "FAKE0123FAKE0123FAKE0123")) == filled(place, "***"));
  }
}

TEST_CASE("a reference to a secret stays", "[privacy]") {
  for (const std::string& place : places) {
    for (const char* reference : {"$TOKEN", "${DB_PASSWORD}", "<password>", "***"}) {
      CHECK(redact(filled(place, reference)) == filled(place, reference));
    }
  }
}

TEST_CASE("well-known keys are masked wherever they stand", "[privacy][fault33]") {
  const std::string body = test::repeated("FAKE0123", 5);
  for (const char* prefix :
       {"AKIA", "AIza", "ghp_", "github_pat_", "sk-", "sk-proj-", "sk-ant-api03-", "xoxb-12-",
        "sk_live_", "npm_", "owp_", "eyJhbGci.eyJzdWIi."}) {
    CHECK(redact("was (" + (prefix + body) + ").") == "was (***).");
    CHECK(redact("\"a\\n" + (prefix + body) + "\"") == "\"a\\n***\"");
  }
  const std::string pem = "-----BEGIN RSA PRIVATE KEY-----\n§\n§\n-----END RSA PRIVATE KEY-----\nb";
  CHECK(redact(filled(pem, body)) == filled(pem, "***"));
  const std::string cut_off = "-----BEGIN PRIVATE KEY-----\\n§\\nand so on";
  CHECK(redact(filled(cut_off, body)) == filled(cut_off, "***"));
}

TEST_CASE("ordinary commands and code and prose stay", "[privacy]") {
  for (const char* text : {
           "mkdir -p x",
           "docker run -p 80:80 web",
           "git log -p",
           "mysql -p shop",
           "docker login a.example && docker run -p 80:80 web",
           "docker run --name mysql -p3306:3306 db",
           "find /var/lib/mysql -print",
           "docker run --user 1000:1000 web",
           "docker login --password-stdin",
           "psql --no-password shop",
           "pass the --token flag",
           "tokens: 12",
           "max_tokens=100",
           "token: 401",
           "password = os.environ[\"PASSWORD\"]",
           "password = getpass()",
           "apiKey: process.env.S3_KEY,",
           "connect(password=password)",
           "self.password = password",
           "token: string",
           "  password: string;",
           "secret: Uint8Array",
           "if (password == \"\")",
           "token = \"identifier\"",
           "Token::Kind2",
           "the password: never log it",
           "Password: never log it",
           "Authorization: Bearer <token>",
           "send the Authorization: Bearer header",
           "GITHUB_TOKEN: ${{ secrets.GITHUB_TOKEN }}",
           "PASSWORD_FILE=/run/secrets/db",
           "PRIVATE_KEY=./keys/dev.pem",
           "PWD=/home/me",
           "id-token: write",
           "commit 3f786850e387550fdab836ed7e6dc881de23001b",
           "src/auth/token.ts:42",
           "https://a.example:8080/@scope/name",
           "ssh://git@a.example:22/r.git",
           "sk-learn-tutorial-part-2",
           "npm_config_registry_for_the_whole_project",
           "starts with -----BEGIN PRIVATE KEY----- and ends with -----END PRIVATE KEY-----",
       }) {
    CHECK(redact(text) == text);
  }
}

TEST_CASE("masking keeps JSON valid", "[privacy][property]") {
  CHECK(redact(R"({"password": 123456})") == R"({"password": "***"})");
  const std::vector<std::string> pieces = {
      "password", "=",          ": ",         "\"",      "'",
      "\\",       "\n",         " ",          "FAKE123", "mysql -p",
      "--token ", "curl -u a:", "https://a:", "@",       "Authorization: Bearer ",
      ",",        "1234",       "\t",         "\x01",    "-----BEGIN PRIVATE KEY-----",
      "-----END"};
  std::mt19937 random(3);
  for (int round = 0; round < 5000; ++round) {
    const Json bug = Json::object(
        {{"error", test::mixture(random, pieces, 6)}, {"fix", test::mixture(random, pieces, 6)}});
    for (const std::string& json : {bug.dump(), bug.pretty()}) {
      CAPTURE(json, redact(json));
      REQUIRE(Json::parse(redact(json)).has("fix"));
    }
  }
}

TEST_CASE("the filter is idempotent and keeps line breaks", "[privacy][property]") {
  std::vector<std::string> pieces = {"<private>", "</private>", "<pri",    "vate>", "`", "\n```\n",
                                     "\r\n",      "\"",         "'",       "\\",    " ", "=",
                                     ":",         "password",   "FAKE123", "*",     "é"};
  for (const std::string& place : places) {
    pieces.push_back(place.substr(0, place.find("§")));
  }
  std::mt19937 random(4);
  for (int round = 0; round < 10'000; ++round) {
    const std::string text = "start " + test::mixture(random, pieces, 10);
    const std::string once = redact(text);
    CAPTURE(text);
    REQUIRE(once.starts_with("start "));
    REQUIRE(redact(once) == once);
    REQUIRE(std::ranges::count(once, '\n') == std::ranges::count(text, '\n'));
  }
}

// Work that grows with the square of these would take minutes.
TEST_CASE("long and repetitive text is filtered to its end", "[privacy][fault15]") {
  for (const char* piece :
       {"0123abcd", "token=", "token=$a/", "password=\"", "a://", "mysql -p", "`<private>` ", "<",
        "\\", "eyJa.", "-----BEGIN PRIVATE KEY", "curl -u", "key=a,", "--token=-", "curl/-ua/",
        "\\u003", "key=://", "key=f(", "ops_a/"}) {
    CAPTURE(piece);
    CHECK(redact(test::repeated(piece, 100'000) + " \nmysql -pFAKE123").ends_with("\nmysql -p***"));
  }
}
