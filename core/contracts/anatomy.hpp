// The index of the project's files. Asking it never changes anatomy.md.
#pragma once

#include "contracts/service.hpp"
#include "contracts/topic.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace wolf::anatomy {

struct IndexedText {
  std::string path{};
  int64_t tokens = 0;
  std::string description{};
  WOLF_FIELDS(path, tokens, description)
};

struct IndexedTexts {
  std::vector<IndexedText> files{};
  WOLF_FIELDS(files)
};

// The text files that a walk of the project found.
struct Inventory {
  std::vector<std::string> files{};
  int64_t pending = 0;                      // Left unread by the time limit.
  std::optional<std::string> fingerprint{}; // The same for as long as no file changes.
  std::optional<int64_t> time_limit_ms{};   // For whoever is told of it.
  WOLF_FIELDS(files, pending, fingerprint, time_limit_ms)
};

// A definition, or a section of a document. No text here holds a tab or a line break.
struct Definition {
  std::string name{};
  std::string container{};
  std::string kind{};
  int64_t start_line = 0;
  int64_t end_line = 0;
  int64_t tokens = 0;
  WOLF_FIELDS(name, container, kind, start_line, end_line, tokens)

  std::string full_name() const { return container.empty() ? name : container + "." + name; }
  bool operator==(const Definition&) const = default;
};

// Walks the project, brings the index up to date and lists the text files.
struct Refresh {
  static constexpr std::string_view name = "anatomy.refresh";
  struct Request {
    std::optional<int64_t> time_limit_ms{};
    WOLF_FIELDS(time_limit_ms)
  };
  using Reply = Inventory;
};

// Brings some files up to date in the index, and gives those that belong there.
struct Verify {
  static constexpr std::string_view name = "anatomy.verify";
  struct Request {
    std::vector<std::string> paths{};
    WOLF_FIELDS(paths)
  };
  struct Reply {
    std::vector<IndexedText> files{};
    bool changed = false;
    WOLF_FIELDS(files, changed)
  };
};

// Lists the indexed files whose path or description holds a text.
struct Search {
  static constexpr std::string_view name = "anatomy.search";
  struct Request {
    std::string text{};
    WOLF_FIELDS(text)
  };
  using Reply = IndexedTexts;
};

// Lists the indexed files whose path starts with a prefix.
struct Files {
  static constexpr std::string_view name = "anatomy.files";
  struct Request {
    std::string under{};
    WOLF_FIELDS(under)
  };
  using Reply = IndexedTexts;
};

// Lists the files that hooks saw written since the last scan.
struct Written {
  static constexpr std::string_view name = "anatomy.written";
  using Request = Nothing;
  struct Reply {
    std::vector<std::string> paths{};
    WOLF_FIELDS(paths)
  };
};

// Tells a plugin with an index of its own which files a scan found.
struct Scanned {
  static constexpr std::string_view name = "anatomy.scanned";
  static constexpr bool is_open = true;
  using Request = Inventory;
  struct Reply {
    Json facts{};          // `scan --json` shows them under the plugin's name.
    std::string summary{}; // A line of the scan's report.
    std::string left{};    // What is still to do or went wrong, as a clause; empty if all is done.
    bool failed = false;
    WOLF_FIELDS(facts, summary, left, failed)
  };
};

// Asks how a large file divides, for the outline that stands in for its first read.
struct Divide {
  static constexpr std::string_view name = "anatomy.divide";
  static constexpr bool is_open = true;
  struct Request {
    std::string path{};
    WOLF_FIELDS(path)
  };
  struct Reply {
    std::vector<Definition> definitions{};
    std::string problem{}; // Why some may be missing.
    WOLF_FIELDS(definitions, problem)
  };
};

// Asks which files still use a definition that the agent has taken out of these.
struct LeftBehind {
  static constexpr std::string_view name = "anatomy.left_behind";
  static constexpr bool is_open = true;
  struct Request {
    std::vector<std::string> paths{};
    WOLF_FIELDS(paths)
  };
  struct Reply {
    std::string note{}; // For the model; empty if none do.
    WOLF_FIELDS(note)
  };
};

// Indexes the project's files and writes anatomy.md.
struct Scan {
  static constexpr std::string_view name = "scan";
  struct Request {
    bool check = false;
    bool dry_run = false;
    WOLF_FIELDS(check, dry_run)
  };
  using Reply = Json; // Other plugins add to it.
};

// The file that is the key was read whole; with no data, its next read is a first one.
struct Read {
  static constexpr std::string_view topic = "anatomy.read";
  std::optional<std::string> hash{};
  std::optional<int64_t> tokens{};
  std::optional<bool> promised{}; // A read was withheld, so the next is sure to be served.
  WOLF_FIELDS(hash, tokens, promised)
};

// An edit of the file that is the key may have taken a definition out. The key "/", or none,
// says that all before were looked at.
struct Shrunk : Nothing {
  static constexpr std::string_view topic = "anatomy.shrunk";
};

// An outline was tried for the file that is the key.
struct Outlined : Nothing {
  static constexpr std::string_view topic = "anatomy.outlined";
};

// anatomy.md holds the session's writes up to this position of its log.
struct Rendered {
  static constexpr std::string_view topic = "anatomy.rendered";
  uint64_t position = 0;
  WOLF_FIELDS(position)
};

} // namespace wolf::anatomy
