// What one source file declares and uses, in the same form for every language. It is read from that
// file alone, so it stays true when others change; references/ joins the files at query time.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace wolf::facts {

// A position in one of a file's lists, whose entry 0 stands for "none".
using Id = uint32_t;
// The declaration of the file itself.
inline constexpr Id whole_file = 1;

// Languages that share their rules for names.
enum class Family : uint8_t { by_name, script, python, go, java, csharp, rust, c };

enum class Kind : uint8_t {
  file,
  space,          // A namespace, a package or an inline module.
  shape,          // A class, a struct or an enum. In Go, `type` is what it is defined as.
  interface,      // Also a trait, a protocol, and a type that is written as its members.
  object,         // An object literal.
  extension,      // Members for the type `type`: an `impl`, a Go receiver, C++'s `A::f`.
  alias,          // Another name for the type `type`.
  type_parameter, // `type` is its bound.
  function,       // `type` is its result.
  variable,       // Also a field, a property and a constant.
  parameter,
  import, // Another name for what `type` names.
};

// Bits of Declaration::flags.
enum Flag : uint16_t {
  local = 1U << 0U,        // Only its block sees it.
  typed = 1U << 1U,        // `type` was written, and not taken from values.
  exported = 1U << 2U,     // In JavaScript.
  export_only = 1U << 3U,  // Only other files see it.
  whole_module = 1U << 4U, // What `require` gives.
  shared = 1U << 5U,       // `static`: of the class, not of an instance; in C, of its file.
  signature = 1U << 6U,    // A function without a body.
  getter = 1U << 7U,       // A function that is used like a field.
  constructor = 1U << 8U,
  optional = 1U << 9U,  // A parameter that a call may leave out; a field that is only assigned.
  variadic = 1U << 10U, // A parameter, or a macro, that takes any number of arguments.
  async = 1U << 11U,
  extends_first = 1U << 12U, // C#: called as a method of its first parameter.
  test = 1U << 13U,          // Rust's #[test].
};

struct Declaration {
  Kind kind = Kind::variable;
  uint16_t flags = 0;
  Id name = 0;
  Id parent = 0;
  Id type = 0;
  // For a type, a list of its bases. For a file or a space, a list of those whose names it takes
  // over. For a function or an object, the type that its place expects.
  Id bases = 0;
  uint32_t line = 0; // Of the name.
  uint32_t first_line = 0;
  uint32_t last_line = 0;

  bool has(Flag flag) const { return (flags & flag) != 0; }
};

// Expressions and types are terms. A type stands for any value of it.
enum class Op : uint8_t {
  unknown,
  null,
  declared,   // (declaration)
  name,       // (word, declaration around it)
  loose,      // (hash of a word) in text whose syntax is not known
  member,     // (term, word)
  module,     // (word) as an import names it
  self,       // (declaration of the type)
  super,      // (declaration of the type)
  type,       // (term that names it, list of type arguments)
  builtin,    // (word, list of type arguments)
  with_types, // (term, list of type arguments)
  call,       // (term, list of arguments)
  argument,   // (call, number): what the callee expects there
  expected,   // (declaration): what its place expects
  index,      // (term, in Go the subscript): what a subscript gives
  key,        // (term): the first value of Go's `range`
  each,       // (term): what a loop over it gives
  nth,        // (term, number)
  await,      // (term)
  exact,      // (term): known to be no interface
  either,     // (term, term)
  both,       // (term, term)
  tuple,      // (list)
  list,       // (term, rest of the list)
};

struct Term {
  Op op = Op::unknown;
  Id first = 0;
  Id second = 0;
};

enum class Operand : uint8_t { number, word, declaration, term };
// What a term's `first` and `second` refer to.
std::pair<Operand, Operand> operands_of(Op op);

enum class Role : uint8_t { value, call, type };

// A place where a name is written.
struct Use {
  Id term = 0;
  Id call = 0;   // Only where arguments choose among overloads.
  Id holder = 0; // The named definition around it.
  uint32_t line = 0;
  Role role = Role::value;
};

struct Facts {
  Family family = Family::by_name;
  std::vector<std::string_view> words{""}; // They borrow from the source or the packed bytes.
  std::vector<Declaration> declarations{{}};
  std::vector<Term> terms{{}}; // Each refers only to earlier ones.
  std::vector<Use> uses{};     // In source order.
};

// Whether people would call it a definition: it has a name, and is no import or local variable.
bool is_definition(const Declaration& declaration);

// A file's facts as the index stores them.
struct Packed {
  std::string facts{};
  std::string mentions{};  // Sorted hashes, by which a search passes over most files.
  std::string odd_words{}; // Those that could be a secret, one a line, for the privacy filter.
};

Packed pack(const Facts& facts);
// Throws Error if the bytes are damaged.
Facts unpack(std::string_view bytes);

constexpr uint32_t hash_of(std::string_view word) {
  uint32_t hash = 2166136261U; // FNV-1a
  for (const char c : word) {
    hash = (hash ^ static_cast<unsigned char>(c)) * 16777619U;
  }
  return hash;
}

// `declared` leaves out the members of types.
enum class Mention : uint8_t { any, declared };
bool mentions(std::string_view hashes, uint32_t word_hash, Mention how);

} // namespace wolf::facts
