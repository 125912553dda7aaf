// Linked into the programs of a sanitized build. The SQL grammar, which is not ours, does not free
// the tags of `$$` strings.

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl*,readability-identifier-naming): the names are
// those that LeakSanitizer looks for.
#pragma GCC visibility push(default)
extern "C" const char* __lsan_default_suppressions() { return "leak:languages/sql.so\n"; }
extern "C" const char* __lsan_default_options() { return "print_suppressions=0"; }
#pragma GCC visibility pop
// NOLINTEND(bugprone-reserved-identifier,cert-dcl*,readability-identifier-naming)
