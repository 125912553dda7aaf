#include "modules/learning/skills/skill.hpp"

#include "util/text/format.hpp"
#include "util/text/strings.hpp"
#include "util/text/utf8.hpp"

#include <openwolf/json.hpp>

#include <algorithm>

namespace wolf::skills {
namespace {

constexpr size_t longest_name = 64;
constexpr size_t longest_description = 300;
constexpr size_t longest_body = 16'000;

std::string name_from(std::string_view given) {
  std::string name = text::lower(text::one_line(given));
  std::ranges::replace_if(
      name, [](char c) { return c == ' ' || c == '_'; }, '-');
  if (name.empty() || name.size() > longest_name || !text::is_alnum(name.front()) ||
      !std::ranges::all_of(name, [](char c) { return text::is_alnum(c) || c == '-'; })) {
    throw Error(
        "a skill's name must be up to 64 letters, digits and hyphens, such as release-notes");
  }
  return name;
}

// Agents run what follows "!" before a backtick or brace or after a fence, and pull in "@path".
std::string as_prose(std::string_view given) {
  std::string prose;
  for (const char c : text::valid_utf8(text::normalised(given))) {
    const char before = prose.empty() ? ' ' : prose.back();
    if ((before == '!' && (c == '`' || c == '{')) || (c == '@' && text::is_space(before))) {
      prose += c == '@' ? '\\' : ' ';
    } else if (c == '!' &&
               (text::trim_end(prose).ends_with("```") || text::trim_end(prose).ends_with("~~~"))) {
      continue;
    }
    if (c == '\n' || c == '\t' || static_cast<unsigned char>(c) >= ' ') {
      prose += c;
    }
  }
  return std::string(text::trim(prose));
}

std::string_view without_front_matter(std::string_view body) {
  const size_t end = body.starts_with("---\n") ? body.find("\n---", 3) : std::string_view::npos;
  return end == std::string_view::npos ? body : text::trim(body.substr(end + 4));
}

} // namespace

Skill harmless(const Skill& given) {
  if (given.body.size() > longest_body || given.description.size() > longest_body) {
    throw Error(text::format("a skill may hold {} bytes; shorten it", text::grouped(longest_body)));
  }
  // An agent may end the front matter at any three dashes.
  const std::string description =
      text::replace_all(text::one_line(as_prose(given.description)), "---", "—");
  Skill skill{name_from(given.name), text::shortened(description, longest_description),
              std::string(without_front_matter(as_prose(given.body)))};
  if (skill.description.empty() || skill.body.empty()) {
    throw Error("a skill needs a description that says when to use it, and a body with its steps");
  }
  return skill;
}

std::string mark_of(std::string_view name) {
  return text::format("(Skill {} was saved by openwolf.)", name);
}

std::string file_of(const Skill& skill) {
  return text::format("---\nname: {}\ndescription: {}\n---\n\n{}\n\n{}\n", Json(skill.name).dump(),
                      Json(skill.description).dump(), skill.body, mark_of(skill.name));
}

Skill skill_in(std::string_view file) {
  const std::vector<std::string_view> lines = text::lines(file);
  const auto field = [&](size_t line) {
    return Json::parse(lines.at(line).substr(lines.at(line).find(' '))).string();
  };
  const std::string_view rest = without_front_matter(file);
  return {field(1), field(2), std::string(rest.substr(0, rest.rfind("\n\n")))};
}

} // namespace wolf::skills
