/* For LD_PRELOAD: a disk that fills and a clock that jumps, without privileges.
 *   TEST_FREE_BYTES   How far this process may grow files before it gets ENOSPC.
 *   TEST_CLOCK_FILE   Holds the seconds to add to the time of day; read at each call.
 *   TEST_EARLY_SIGNAL Sent to a process before it learns the id of a program that it starts. */
/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */
#define _GNU_SOURCE /* NOLINT(readability-identifier-naming) */
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

static long long used;

static long long free_bytes(void) {
  const char* given = getenv("TEST_FREE_BYTES");
  return given == NULL ? 1LL << 60 : strtoll(given, NULL, 10) - used;
}

/* Shortens a write to what fits; false if nothing does. An unnamed file is the test's own. */
static bool fit(int file, long long offset, size_t* size) {
  struct stat status;
  if (fstat(file, &status) != 0 || !S_ISREG(status.st_mode) || status.st_nlink == 0) {
    return true;
  }
  const long long start = (fcntl(file, F_GETFL) & O_APPEND) != 0 ? status.st_size : offset;
  const long long growth = start + (long long)*size - status.st_size;
  const long long excess = growth > free_bytes() ? growth - free_bytes() : 0;
  if (excess > 0 && excess >= (long long)*size) {
    errno = ENOSPC;
    return false;
  }
  used += growth > 0 ? growth - excess : 0;
  *size -= (size_t)excess;
  return true;
}

ssize_t write(int file, const void* bytes, size_t size) {
  return fit(file, lseek(file, 0, SEEK_CUR), &size) ? syscall(SYS_write, file, bytes, size) : -1;
}

ssize_t pwrite(int file, const void* bytes, size_t size, off_t offset) {
  return fit(file, offset, &size) ? syscall(SYS_pwrite64, file, bytes, size, offset) : -1;
}

ssize_t pwrite64(int file, const void* bytes, size_t size, off_t offset) {
  return pwrite(file, bytes, size, offset);
}

int clock_gettime(clockid_t clock, struct timespec* now) {
  const int outcome = (int)syscall(SYS_clock_gettime, clock, now);
  const char* path = clock == CLOCK_REALTIME ? getenv("TEST_CLOCK_FILE") : NULL;
  const int file = path == NULL ? -1 : open(path, O_RDONLY | O_CLOEXEC);
  if (file >= 0) {
    char seconds[32] = {0};
    now->tv_sec += read(file, seconds, sizeof seconds - 1) > 0 ? strtoll(seconds, NULL, 10) : 0;
    close(file);
  }
  return outcome;
}

int posix_spawnp(pid_t* child, const char* program, const posix_spawn_file_actions_t* actions,
                 const posix_spawnattr_t* attributes, char* const arguments[],
                 char* const environment[]) {
  __typeof__(posix_spawnp)* spawn = NULL;
  *(void**)&spawn = dlsym(RTLD_NEXT, "posix_spawnp");
  const int error = spawn(child, program, actions, attributes, arguments, environment);
  const char* number = getenv("TEST_EARLY_SIGNAL");
  if (number != NULL) {
    kill(getpid(), (int)strtol(number, NULL, 10));
  }
  return error;
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
