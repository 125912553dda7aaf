#include "modules/index/facts/facts.hpp"

#include "util/text/strings.hpp"

#include <openwolf/json.hpp>

#include <algorithm>
#include <cstring>
#include <ranges>

namespace wolf::facts {
namespace {

// Seven bits a byte, lowest first.
void put(std::string& bytes, size_t number) {
  for (; number >= 0x80; number >>= 7U) {
    bytes += static_cast<char>(number | 0x80U);
  }
  bytes += static_cast<char>(number);
}

class Unpacker {
public:
  explicit Unpacker(std::string_view bytes) : rest_(bytes) {}

  uint32_t number() {
    uint32_t value = 0;
    for (unsigned shift = 0;; shift += 7) {
      require(!rest_.empty() && shift < 32);
      const auto byte = static_cast<unsigned char>(rest_.front());
      rest_.remove_prefix(1);
      value |= (byte & 0x7FU) << shift;
      if (byte < 0x80) {
        return value;
      }
    }
  }
  uint32_t below(size_t limit) {
    const uint32_t value = number();
    require(value < limit);
    return value;
  }
  // Of things that take at least a byte each.
  uint32_t count() { return below(rest_.size() + 1); }
  template <class Enum> Enum up_to(Enum last) {
    return static_cast<Enum>(below(static_cast<size_t>(last) + 1));
  }
  std::string_view word() {
    const uint32_t size = count();
    const std::string_view text = rest_.substr(0, size);
    rest_.remove_prefix(text.size());
    return text;
  }
  static void require(bool holds) {
    if (!holds) {
      throw Error("the index of references is damaged; delete .wolf/state/symbols.db, and run "
                  "`openwolf scan`");
    }
  }

private:
  std::string_view rest_;
};

// The lowest bit says whether the file declares the word.
uint32_t mention_of(uint32_t hash, bool is_declared) {
  return (hash & ~1U) | (is_declared ? 1 : 0);
}

std::string mentions_in(const Facts& facts) {
  std::vector<bool> is_declared(facts.words.size());
  for (const Declaration& each : facts.declarations) {
    const Kind around = facts.declarations[each.parent].kind;
    const bool is_outer = around == Kind::file || around == Kind::space ||
                          around == Kind::extension || each.has(extends_first);
    const bool is_java_package = each.kind == Kind::space && facts.family == Family::java;
    if ((is_definition(each) && is_outer && !is_java_package) || each.kind == Kind::extension) {
      is_declared[each.name] = true;
    }
  }
  std::vector<uint32_t> hashes;
  for (size_t word = 1; word < facts.words.size(); ++word) {
    hashes.push_back(mention_of(hash_of(facts.words[word]), is_declared[word]));
  }
  for (const Term& term : facts.terms) {
    if (term.op == Op::loose) {
      hashes.push_back(mention_of(term.first, false));
    } else if (term.op == Op::module && facts.family == Family::script) {
      hashes.push_back(mention_of(hash_of("default"), false));
    }
  }
  std::ranges::sort(hashes);
  hashes.erase(std::unique(hashes.begin(), hashes.end()), hashes.end());
  return {reinterpret_cast<const char*>(hashes.data()), hashes.size() * sizeof(uint32_t)};
}

// A key has digits and both cases, or is one long run; a URL can hold a password.
bool could_be_secret(std::string_view word) {
  return word.size() >= 16 &&
         (text::contains(word, ":") ||
          (std::ranges::any_of(word, text::is_digit) &&
           (std::ranges::count(word, '_') <= 2 || (std::ranges::any_of(word, text::is_upper) &&
                                                   std::ranges::any_of(word, text::is_lower)))));
}

} // namespace

std::pair<Operand, Operand> operands_of(Op op) {
  switch (op) {
  case Op::unknown:
  case Op::null:
  case Op::loose:
    return {Operand::number, Operand::number};
  case Op::declared:
  case Op::self:
  case Op::super:
  case Op::expected:
    return {Operand::declaration, Operand::number};
  case Op::name:
    return {Operand::word, Operand::declaration};
  case Op::member:
    return {Operand::term, Operand::word};
  case Op::module:
  case Op::builtin:
    return {Operand::word, Operand::term};
  case Op::argument:
  case Op::nth:
    return {Operand::term, Operand::number};
  default:
    return {Operand::term, Operand::term};
  }
}

bool is_definition(const Declaration& declaration) {
  switch (declaration.kind) {
  case Kind::file:
  case Kind::extension:
  case Kind::type_parameter:
  case Kind::parameter:
  case Kind::import:
    return false;
  default:
    return declaration.name != 0 && !(declaration.kind == Kind::variable && declaration.has(local));
  }
}

Packed pack(const Facts& facts) {
  Packed packed{.mentions = mentions_in(facts)};
  std::string& bytes = packed.facts;
  const auto put_all = [&](auto... numbers) { (put(bytes, static_cast<size_t>(numbers)), ...); };
  put_all(facts.family, facts.words.size() - 1, facts.declarations.size() - 1,
          facts.terms.size() - 1, facts.uses.size());
  for (const std::string_view word : facts.words | std::views::drop(1)) {
    put(bytes, word.size());
    bytes += word;
    if (could_be_secret(word)) {
      packed.odd_words.append(word).append("\n");
    }
  }
  for (const Declaration& each : facts.declarations | std::views::drop(1)) {
    put_all(each.kind, each.flags, each.name, each.parent, each.type, each.bases, each.first_line,
            each.line - each.first_line, each.last_line - each.first_line);
  }
  for (const Term& term : facts.terms | std::views::drop(1)) {
    put_all(term.op, term.first, term.second);
  }
  uint32_t line = 0;
  for (const Use& use : facts.uses) {
    put_all(use.term, use.call, use.holder, use.line - line, use.role);
    line = use.line;
  }
  return packed;
}

Facts unpack(std::string_view bytes) {
  Unpacker in(bytes);
  Facts facts{.family = in.up_to(Family::c)};
  facts.words.resize(size_t{1} + in.count());
  facts.declarations.resize(size_t{1} + in.count());
  facts.terms.resize(size_t{1} + in.count());
  facts.uses.resize(in.count());
  const size_t words = facts.words.size();
  const size_t declarations = facts.declarations.size();
  const size_t terms = facts.terms.size();
  Unpacker::require(declarations > whole_file);
  for (size_t id = 1; id < words; ++id) {
    facts.words[id] = in.word();
  }
  for (size_t id = 1; id < declarations; ++id) {
    Declaration& each = facts.declarations[id];
    each = {in.up_to(Kind::import), static_cast<uint16_t>(in.number()),
            in.below(words),        in.below(id),
            in.below(terms),        in.below(terms)};
    each.first_line = in.number();
    each.line = each.first_line + in.number();
    each.last_line = each.first_line + in.number();
  }
  for (size_t id = 1; id < terms; ++id) {
    const auto operand = [&](Operand what) {
      return what == Operand::number
                 ? in.number()
                 : in.below(what == Operand::word ? words
                                                  : (what == Operand::term ? id : declarations));
    };
    const Op op = in.up_to(Op::list);
    const auto [first, second] = operands_of(op);
    facts.terms[id] = {op, operand(first), operand(second)};
  }
  uint32_t line = 0;
  for (Use& use : facts.uses) {
    use = {in.below(terms), in.below(terms), in.below(declarations), line + in.number(),
           in.up_to(Role::type)};
    line = use.line;
  }
  return facts;
}

bool mentions(std::string_view hashes, uint32_t word_hash, Mention how) {
  const auto at = [&](size_t index) {
    uint32_t hash = 0;
    std::memcpy(&hash, hashes.data() + index * sizeof hash, sizeof hash);
    return hash;
  };
  const auto places = std::views::iota(size_t{0}, hashes.size() / sizeof(uint32_t));
  const auto found =
      std::ranges::lower_bound(places, mention_of(word_hash, how == Mention::declared), {}, at);
  return found != places.end() && at(*found) <= mention_of(word_hash, true);
}

} // namespace wolf::facts
