#include "engine/scripts/messages.hpp"

#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <algorithm>
#include <array>
#include <limits>

namespace wolf::script {
namespace {

// In the order of their values.
constexpr std::array<std::string_view, 6> code_names = {
    "other", "not_implemented", "not_offered", "no_project", "busy", "not_found"};
constexpr std::array<std::string_view, 3> text_kind_names = {"prose", "output", "code"};

// Values are not quoted: they may be long, and a cut one could slip past the privacy filter.
std::string_view string_at(const Json& object, std::string_view key) {
  if (!object[key].is_string()) {
    throw Error(text::format("`{}` must be a string", key));
  }
  return object[key].view();
}

int32_t integer_at(const Json& object, std::string_view key, int32_t usual) {
  if (!object[key].is_null() && !object[key].is_integer()) {
    throw Error(text::format("`{}` must be an integer", key));
  }
  return object[key].is_null()
             ? usual
             : static_cast<int32_t>(std::clamp<int64_t>(object[key].integer(), 0,
                                                        std::numeric_limits<int32_t>::max()));
}

TextKind text_kind_in(const Json& object, TextKind usual) {
  const auto* found = std::ranges::find(text_kind_names, object["text_kind"].view());
  if (found == text_kind_names.end() && !object["text_kind"].is_null()) {
    throw Error("`text_kind` must be one of " + text::join(text_kind_names, ", "));
  }
  return found == text_kind_names.end() ? usual
                                        : static_cast<TextKind>(found - text_kind_names.begin());
}

void pass_reply(const Json& one, Reply& reply) {
  const int kinds = static_cast<int>(one.has("note")) + static_cast<int>(one.has("deny")) +
                    static_cast<int>(one.has("withhold")) + static_cast<int>(one.has("replace"));
  if (kinds != 1) {
    throw Error(
        "each reply must be an object with one of `note`, `deny`, `withhold` and `replace`");
  }
  reply.set_text_kind(text_kind_in(one, one.has("replace") ? TextKind::output : TextKind::prose));
  if (one.has("note")) {
    reply.note(string_at(one, "note"),
               {.priority = integer_at(one, "priority", NoteOptions().priority),
                .once = one["once"].is_null() ? "" : string_at(one, "once")});
  } else if (one.has("deny")) {
    reply.deny(string_at(one, "deny"));
  } else if (one.has("withhold")) {
    reply.withhold(string_at(one, "withhold"), string_at(one, "notice"),
                   static_cast<uint64_t>(integer_at(one, "tokens", 0)));
  } else {
    reply.replace(string_at(one, "replace"));
  }
}

Json records_asked(const Host& host, const Json& question) {
  Json records = Json::array();
  for (const Record& record :
       host.session().find({.topic = string_at(question, "topic"),
       .key = question["key"].view(),
       .scope = question["scope"] == "context" ? Scope::context : Scope::session})) {
    records.push(Json::object({{"position", record.position},
                               {"time", record.time},
                               {"topic", record.topic},
                               {"actor", record.actor},
                               {"key", record.key},
                               {"data", record.data}}));
  }
  return records;
}

} // namespace

Json event_message(const Event& event) {
  Json files = Json::array();
  for (const File& file : event.files) {
    files.push(Json::object({{"path", file.path},
                             {"previous_path", file.previous_path},
                             {"change", name_of(file.change)},
                             {"first_line", file.first_line},
                             {"last_line", file.last_line},
                             {"added", file.added},
                             {"removed", file.removed}}));
  }
  return Json::object({{"kind", name_of(event.kind)},
                       {"agent", event.agent},
                       {"session", event.session},
                       {"actor", event.actor},
                       {"call_id", event.call_id},
                       {"cwd", event.cwd},
                       {"transcript", event.transcript},
                       {"source", name_of(event.source)},
                       {"text", event.text},
                       {"command", event.command},
                       {"output", event.output},
                       {"failed", event.failed},
                       {"truncated", event.truncated},
                       {"framing_tokens", event.framing_tokens},
                       {"framing_per_line", event.framing_per_line},
                       {"result_bytes", event.result_bytes},
                       {"result_lines", event.result_lines},
                       {"note_limit", event.note_limit},
                       {"can", Json::object({{"note", event.can.note},
                                             {"deny", event.can.deny},
                                             {"replace", event.can.replace},
                                             {"withhold", event.can.withhold},
                                             {"tell_user", event.can.tell_user}})},
                       {"files", files}});
}

Json error_message(const Error& error) {
  const auto code = static_cast<size_t>(error.code());
  return Json::object(
      {{"error", error.what()}, {"code", code_names.at(code < code_names.size() ? code : 0)}});
}

void pass_replies(const Json& answer, Reply& reply) {
  if (!answer.is_array() || answer.size() > most_messages) {
    throw Error(
        text::format("the answer to an event must be a list of at most {} replies", most_messages));
  }
  for (const Json& one : answer.items()) {
    pass_reply(one, reply);
  }
}

Result result_in(const Json& answer) {
  const auto is_known = [](const auto& member) {
    const std::string& key = member.first;
    return key == "data" || key == "text" || key == "failed" || key == "text_kind";
  };
  if (!answer.is_object() || !std::ranges::all_of(answer.members(), is_known)) {
    throw Error("the answer to a call must be an object of `data`, `text`, `failed` and "
                "`text_kind` alone");
  }
  return {.data = answer["data"],
          .text = std::string(answer["text"].is_null() ? "" : string_at(answer, "text")),
          .failed = answer["failed"].boolean(),
          .text_kind = text_kind_in(answer, TextKind::prose)};
}

Error error_in(const Json& message) {
  const auto* code = std::ranges::find(code_names, message["code"].view());
  return {code == code_names.end() ? ErrorCode::other
                                   : static_cast<ErrorCode>(code - code_names.begin()),
          std::string(string_at(message, "error"))};
}

Json serve_question(const Host& host, const Json& message) {
  const std::string_view what = string_at(message, "ask");
  if (what == "invoke") {
    return host.invoke(string_at(message, "name"),
                       message["arguments"].is_object() ? message["arguments"] : Json::object());
  }
  if (what == "read_note") {
    const std::optional<std::string> note = host.notes().read(string_at(message, "name"));
    return note ? Json(*note) : Json();
  }
  if (what == "redact") {
    return host.redact(string_at(message, "text"), text_kind_in(message, TextKind::prose));
  }
  if (what == "find_records") {
    return records_asked(host, message);
  }
  if (what == "append_record") {
    host.session().append(string_at(message, "topic"), message["key"].view(), message["data"]);
  } else if (what == "tell_user") {
    host.tell_user(string_at(message, "text"), message["once"].view());
  } else {
    throw Error(ErrorCode::not_offered,
                text::format("this openwolf does not answer '{}'; update it", what));
  }
  return {};
}

} // namespace wolf::script
