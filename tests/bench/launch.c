/* Usage: launch PROGRAM [ARGUMENT...]
 * Runs PROGRAM and writes "NANOSECONDS PEAK_KIB" to descriptor 3. Then it waits for what PROGRAM
 * has left running, and adds the same for that. Node.js takes longer to start a process than a hook
 * takes to run, so the clock is read here. */
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>

extern char** environ;

static long long now_ns(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * 1000000000LL + time.tv_nsec;
}

int main(int argc, char** argv) {
  if (argc < 2) {
    fputs("usage: launch PROGRAM [ARGUMENT...]\n", stderr);
    return 2;
  }
  pid_t child = 0;
  int status = 0;
  struct rusage usage;
  prctl(PR_SET_CHILD_SUBREAPER, 1);

  const long long start = now_ns();
  const int error = posix_spawn(&child, argv[1], NULL, NULL, argv + 1, environ);
  if (error != 0) {
    fprintf(stderr, "cannot start %s: %s\n", argv[1], strerror(error));
    return 127;
  }
  if (wait4(child, &status, 0, &usage) < 0) {
    perror("wait4");
    return 1;
  }
  const long long end = now_ns();
  const long peak = usage.ru_maxrss;
  long later_peak = 0;
  while (wait4(-1, NULL, 0, &usage) > 0) {
    later_peak = usage.ru_maxrss > later_peak ? usage.ru_maxrss : later_peak;
  }
  dprintf(3, "%lld %ld %lld %ld\n", end - start, peak, later_peak > 0 ? now_ns() - end : 0,
          later_peak);
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}
