#include "support/catch.hpp"
#include "util/http/address.hpp"

using namespace wolf;
using http::checked_address;
using http::Reach;

TEST_CASE("plain HTTP is for this machine and the user's own network", "[http]") {
  for (const char* url : {"http://localhost:1234/v1", "HTTP://127.0.0.1", "http://[::1]:80/"}) {
    CHECK(checked_address(url).reach == Reach::loopback);
  }
  for (const char* url : {"http://192.168.1.4", "http://172.31.0.1", "http://gpu-box:11434",
                          "http://[fd12::1]", "http://mini.local"}) {
    CHECK(checked_address(url).reach == Reach::private_network);
  }
  CHECK(checked_address("https://example.com/v1").encrypted);
  for (const char* url :
       {"http://example.com", "http://172.32.0.1", "http://localhost.example.com"}) {
    CHECK_THROWS_WITH(checked_address(url), test::contains("must use https"));
  }
}

TEST_CASE("odd URLs are refused by their text", "[http]") {
  for (const char* url : {"", "localhost:1234", "file:///etc/hosts", "https://me:pw@example.com",
                          "http://169.254.1.1", "https://0xA9FE0101", "http://[fe80::1]",
                          "http://[::ffff:169.254.1.1]", "http://0.0.0.0"}) {
    CAPTURE(url);
    CHECK_THROWS_AS(checked_address(url), Error);
  }
}
