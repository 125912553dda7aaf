#include "modules/index/syntax/grammar.hpp"

#include "modules/index/syntax/hurry.hpp"
#include "modules/index/syntax/literals.hpp"
#include "util/platform/libraries.hpp"
#include "util/platform/self.hpp"
#include "util/text/format.hpp"
#include "util/text/strings.hpp"

#include <atomic>

namespace wolf::syntax {
namespace {

constexpr int parse_limit_seconds = 10;
constexpr int64_t hurried_parse_ms = 70;
constexpr size_t largest_hurried_source = 256U << 10U;

std::atomic<int> hurries = 0;

void* entry_of(const std::string& library, const std::string& function) {
  try {
    return platform::load_symbol(library, function);
  } catch (const Error& error) {
    throw Error(text::format("cannot load the grammar: {}", error.what()));
  }
}

const TSLanguage* load(const std::string& library, const std::string& function) {
  const TSLanguage* language =
      reinterpret_cast<const TSLanguage* (*)()>(entry_of(library, function))();
  const uint32_t version = language != nullptr ? ts_language_abi_version(language) : 0;
  if (version < TREE_SITTER_MIN_COMPATIBLE_LANGUAGE_VERSION ||
      version > TREE_SITTER_LANGUAGE_VERSION) {
    throw Error(text::format("{} has tree-sitter ABI {}; generate it for ABI {} to {}", library,
                             version, TREE_SITTER_MIN_COMPATIBLE_LANGUAGE_VERSION,
                             TREE_SITTER_LANGUAGE_VERSION));
  }
  return language;
}

// Counts this thread's processor time, so that a busy machine changes no result.
class Deadline {
public:
  // Reading that clock is a system call, too dear for each of the parser's reports.
  bool passed() { return ++calls_ % 64 == 0 && platform::thread_time_ns() > end_ns_; }

private:
  int64_t end_ns_ =
      platform::thread_time_ns() +
      (hurries > 0 ? hurried_parse_ms : parse_limit_seconds * int64_t{1000}) * 1'000'000;
  unsigned calls_ = 0;
};

const char* read_source(void* payload, uint32_t offset, TSPoint /*point*/, uint32_t* length) {
  const std::string_view source = *static_cast<std::string_view*>(payload);
  const std::string_view rest = source.substr(std::min<size_t>(offset, source.size()));
  *length = static_cast<uint32_t>(rest.size());
  return rest.data();
}

// The parser takes its position from each range as it enters it, so a range that starts after a
// soft line end takes back the line that the parser has just counted.
std::vector<TSRange> ranges_between_soft_ends(std::string_view source) {
  std::vector<TSRange> ranges(1);
  TSPoint point{};
  for (uint32_t end = 1; end <= source.size(); ++end) {
    point =
        source[end - 1] == '\n' ? TSPoint{point.row + 1, 0} : TSPoint{point.row, point.column + 1};
    ranges.back().end_point = point;
    ranges.back().end_byte = end;
    if (source.substr(0, end).ends_with(soft_line_end)) {
      ranges.push_back({point, point, end, end});
    }
  }
  return ranges;
}

} // namespace

Hurry::Hurry() { ++hurries; }

Hurry::~Hurry() { --hurries; }

Grammar::Grammar(const std::string& library, const Description& description)
    : description_(description), language_(load(library, description.function)),
      roles_(ts_language_symbol_count(language_)) {
  error_role_.enter = true;
  for (const std::string& type : description.enter) {
    role_named(type).enter = true;
  }
  for (const std::string& type : description.wrappers) {
    role_named(type).enter = role_named(type).wrapper = true;
  }
  for (const std::string& type : description.prefixes) {
    role_named(type).prefix = true;
  }
  for (const auto* selectors :
       {&description.unwrap, &description.qualifiers, &description.patterns}) {
    for (const auto& [type, selector] : *selectors) {
      role_named(type);
      check({selector});
    }
  }
  for (const DefineRule& rule : description.definitions) {
    check(rule.match.when);
    check(rule.match.unless);
    check({rule.called.empty() ? rule.name : Selector(), rule.container});
    check(rule.bodies);
    check(rule.bases);
    check({{Step{"", rule.match.parents, {}}}});
    for (const std::string& type : rule.match.nodes) {
      role_named(type).definitions.push_back(&rule);
    }
  }
  for (const ImportRule& rule : description.imports) {
    check(rule.match.when);
    check(rule.match.unless);
    check({rule.target, rule.names});
    for (const std::string& type : rule.match.nodes) {
      role_named(type).imports.push_back(&rule);
    }
  }
}

const Role& Grammar::role_of(TSNode node) const {
  const TSSymbol symbol = ts_node_symbol(node);
  return symbol < roles_.size() ? roles_[symbol] : error_role_;
}

Tree Grammar::parse(std::string_view source) const {
  if (hurries > 0 && source.size() > largest_hurried_source) {
    throw OutOfTime();
  }
  const std::unique_ptr<TSParser, void (*)(TSParser*)> parser(ts_parser_new(), ts_parser_delete);
  ts_parser_set_language(parser.get(), language_);
  std::string with_line_ends;
  if (text::contains(source, soft_line_end)) {
    const std::vector<TSRange> ranges = ranges_between_soft_ends(source);
    ts_parser_set_included_ranges(parser.get(), ranges.data(), ranges.size());
    with_line_ends = text::replace_all(source, soft_line_end, "\r\n");
    source = with_line_ends;
  }
  Deadline deadline;
  const TSParseOptions options{&deadline, [](TSParseState* state) {
                                 return static_cast<Deadline*>(state->payload)->passed();
                               }};
  const TSInput input{&source, read_source, TSInputEncodingUTF8, nullptr};
  Tree tree(ts_parser_parse_with_options(parser.get(), nullptr, input, options), ts_tree_delete);
  if (!tree && hurries > 0) {
    throw OutOfTime();
  }
  if (!tree) {
    throw Error(text::format("parsing took more than {} seconds", parse_limit_seconds));
  }
  return tree;
}

Role& Grammar::role_named(const std::string& type) {
  const TSSymbol symbol = ts_language_symbol_for_name(language_, type.data(), type.size(), true);
  if (symbol == 0 || symbol >= roles_.size()) {
    throw Error(text::format("the grammar has no node type `{}`", type));
  }
  return roles_[symbol];
}

void Grammar::check(const std::vector<Selector>& selectors) {
  for (const Selector& selector : selectors) {
    for (const Step& step : selector) {
      if (!step.field.empty() &&
          ts_language_field_id_for_name(language_, step.field.data(), step.field.size()) == 0) {
        throw Error(text::format("the grammar has no field `{}`", step.field));
      }
      for (const std::string& type : step.types) {
        role_named(type);
      }
    }
  }
}

} // namespace wolf::syntax
