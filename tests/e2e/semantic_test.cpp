#include "support/catch.hpp"
#include "support/conversation.hpp"
#include "support/http_server.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <mutex>

using namespace wolf;
using namespace wolf::test;

namespace {

const std::string notes = "# Cerebrum\n\n## Key Learnings\n\n"
                          "- The puppy chews cables.\n"
                          "- An automobile needs fuel. <private>plum</private>\n"
                          "- The dog tag is printed at boot.\n";

// One dimension for each topic, so that synonyms are near and no word need be shared.
Json embedding_of(const std::string& input, size_t dimension) {
  const std::string words = text::lower(input);
  const auto about = [&](const char* one, const char* other) {
    return text::contains(words, one) || text::contains(words, other) ? 1.0 : 0.0;
  };
  Json vector = Json::array({about("hound", "puppy"), about("vehicle", "automobile")});
  while (vector.size() < dimension) {
    vector.push(0.1);
  }
  return vector;
}

class Embeddings {
public:
  Embeddings() {
    project.init();
    project.write(".wolf/cerebrum.md", notes);
    project.write(project.home() + "/.openwolf/config.toml",
                  text::format("[semantic]\nbase_url = \"{}/v1/\"\n", server.url()));
  }

  Run recall(const std::string& query, const std::string& mode = "--semantic") const {
    return project.succeed({"recall", query, mode, "--json"});
  }
  static std::string first_of(const Run& run) { return run.json()["local"].at(0)["text"].string(); }
  // All that the server got since the last call.
  std::string received() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(received_, "");
  }
  void behave(std::function<HttpReply(const Json& inputs)> behaviour) {
    const std::scoped_lock lock(mutex_);
    behaviour_ = std::move(behaviour);
  }
  static HttpReply embed(const Json& inputs, size_t dimension) {
    Json data = Json::array();
    // Backwards, since only `index` says which is which.
    for (size_t index = inputs.size(); index-- > 0;) {
      data.push(Json::object(
          {{"index", index}, {"embedding", embedding_of(inputs.at(index).string(), dimension)}}));
    }
    return {200, Json::object({{"data", data}}).dump()};
  }

private:
  std::mutex mutex_;
  std::string received_;
  std::function<HttpReply(const Json&)> behaviour_ = [](const Json& in) { return embed(in, 3); };

public:
  HttpServer server{[this](const HttpRequest& request) {
    const std::scoped_lock lock(mutex_);
    received_ += request.head + request.body;
    return behaviour_(Json::parse(request.body)["input"]);
  }};
  Project project;
};

} // namespace

TEST_CASE_METHOD(Embeddings, "a note is found by its meaning and embedded once", "[semantic]") {
  project.environment["OPENWOLF_EMBED_API_KEY"] = "k-123";
  CHECK_THAT(first_of(recall("vehicle")), contains("automobile"));
  CHECK_THAT(received(), contains("POST /v1/embeddings") && contains("Bearer k-123") &&
                             contains("puppy") && !contains("plum"));

  project.write(".wolf/cerebrum.md", notes + "- Ports start at 8080.\n");
  CHECK_THAT(first_of(recall("hound")), contains("puppy"));
  CHECK_THAT(received(), contains("8080") && !contains("puppy"));

  const Json both = recall("hound boot", "--hybrid").json()["local"];
  CHECK_THAT(both.at(0).dump() + both.at(1).dump(), contains("puppy") && contains("boot"));
}

TEST_CASE_METHOD(Embeddings, "a new dimension embeds everything again", "[semantic]") {
  recall("vehicle");
  received();
  behave([](const Json& inputs) { return embed(inputs, 5); });

  CHECK_THAT(first_of(recall("hound")), contains("puppy"));
  CHECK_THAT(received(), contains("automobile"));
}

TEST_CASE_METHOD(Embeddings, "a faulty endpoint is named and keywords are used", "[semantic]") {
  const auto [status, body, told] = GENERATE(table<int, std::string, std::string>(
      {{500, "out of memory", "HTTP 500 out of memory"},
       {302, "", "HTTP 302"},
       {200, "<html>", "failed"},
       {200, R"({"data": []})", "0 embeddings"},
       {200, R"({"data": [{"embedding": ["a"]}]})", "not a list of numbers"},
       {200, "", "dimension changed"},
       {0, "", "no answer came within 1 s"}}));
  project.write(".wolf/config.toml", status == 0 ? "[semantic]\ntimeout_seconds = 1\n" : "");
  behave([reply = HttpReply{status, body}](const Json& inputs) {
    return reply.status == 200 && reply.body.empty() ? embed(inputs, inputs.size() == 1 ? 3 : 4)
                                                     : reply;
  });

  const Run run = recall("boot");

  CHECK_THAT(run.err, contains(told) && contains(server.url()));
  CHECK_THAT(first_of(run), contains("boot"));
}

TEST_CASE_METHOD(Embeddings, "only a user's own search reaches the endpoint",
                 "[semantic][fault36]") {
  const Conversation session(project);
  session.start();
  session.prompt("Why does the puppy chew cables?");
  session.stop();
  project.succeed({"recall", "puppy"});
  project.write(".wolf/config.toml", project.read(project.home() + "/.openwolf/config.toml"));
  project.remove(project.home() + "/.openwolf/config.toml");

  const Run run = recall("boot");

  CHECK(received().empty());
  CHECK_THAT(run.err, contains("no embeddings endpoint is set"));
  CHECK_THAT(first_of(run), contains("boot"));
}

TEST_CASE_METHOD(Embeddings, "a forgotten session's vectors go with it", "[semantic]") {
  const std::string transcript = project.home() + "/one.jsonl";
  project.write(transcript, R"({"type": "user", "message": {"content": "Feed the hound."}})");
  const Conversation session(project, "one");
  session.send(session.payload("Stop").set("transcript_path", transcript));
  recall("vehicle");
  REQUIRE_THAT(received(), contains("Feed the hound."));

  project.succeed({"sessions", "forget", "one"});
  CHECK(received().empty());

  project.write(".wolf/STATUS.md", "Feed the hound.\n");
  recall("vehicle");
  CHECK_THAT(received(), contains("Feed the hound.") && !contains("puppy"));
}

TEST_CASE_METHOD(Embeddings, "an entry that is too long for the model is shortened", "[semantic]") {
  project.write(".wolf/cerebrum.md", "## Key Learnings\n- Ports start at 8080.\n- An automobile " +
                                         std::string(1400, 'x') + "\n- The puppy chews cables.\n");
  behave([status = GENERATE(400, 500)](const Json& inputs) {
    return inputs.dump().size() > 500 ? HttpReply{status, "input is too large"} : embed(inputs, 3);
  });

  const Run run = recall("vehicle");

  CHECK(run.err.empty());
  CHECK_THAT(first_of(run), contains("automobile"));
  received();
  CHECK_THAT(first_of(recall("hound")), contains("puppy"));
  CHECK_THAT(received(), !contains("automobile"));
}
