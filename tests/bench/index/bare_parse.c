/* Usage: bare_parse GRAMMAR.so FUNCTION < PATHS
 * Parses each file on one core, and prints the processor seconds that parsing alone took. */
#include <tree_sitter/api.h>

#include <dlfcn.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

enum { size_limit = 4 << 20 }; /* Larger files get no symbols in a scan either. */

static double parse_seconds(TSParser* parser, const char* text, size_t size) {
  const clock_t start = clock();
  ts_tree_delete(ts_parser_parse_string(parser, NULL, text, (uint32_t)size));
  return (double)(clock() - start) / CLOCKS_PER_SEC;
}

int main(int argc, char** argv) {
  void* library = argc == 3 ? dlopen(argv[1], RTLD_NOW) : NULL;
  const TSLanguage* (*language)(void) = NULL;
  *(void**)&language = library != NULL ? dlsym(library, argv[2]) : NULL;
  TSParser* parser = ts_parser_new();
  if (language == NULL || !ts_parser_set_language(parser, language())) {
    fputs("usage: bare_parse GRAMMAR.so FUNCTION < PATHS\n", stderr);
    return 2;
  }
  static char text[size_limit + 1];
  double seconds = 0;
  for (char path[4096]; fgets(path, sizeof path, stdin) != NULL;) {
    path[strcspn(path, "\n")] = '\0';
    FILE* file = fopen(path, "rb");
    if (file == NULL) {
      perror(path);
      return 1;
    }
    const size_t size = fread(text, 1, sizeof text, file);
    fclose(file);
    seconds += size <= size_limit ? parse_seconds(parser, text, size) : 0;
  }
  printf("%f\n", seconds);
  return 0;
}
