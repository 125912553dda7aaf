/* Usage: strike MICROSECONDS PROGRAM [ARGUMENT...]
 * Runs PROGRAM, and after that long, unless it is 0, sends SIGKILL to it or to what it has left
 * running. When all have ended, writes "WALL_US CPU_US" to descriptor 3. Exits with 137 only if the
 * signal found one running. Node.js cannot aim at a point within a few milliseconds. */
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>

extern char** environ;

static long long now_us(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * 1000000LL + time.tv_nsec / 1000;
}

static long long microseconds(struct timeval time) {
  return time.tv_sec * 1000000LL + time.tv_usec;
}

static void kill_children(void) {
  char list[256] = "";
  FILE* file = fopen("/proc/thread-self/children", "re");
  if (file == NULL) {
    perror("/proc/thread-self/children");
    exit(1);
  }
  const char* next = fgets(list, sizeof list, file);
  fclose(file);
  char* end = NULL;
  for (long child = 0; next != NULL && (child = strtol(next, &end, 10)) > 0; next = end) {
    kill((pid_t)child, SIGKILL);
  }
}

int main(int argc, char** argv) {
  pid_t child = 0;
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  const long long start = now_us();
  if (argc < 3 || posix_spawn(&child, argv[2], NULL, NULL, argv + 2, environ) != 0) {
    fputs("usage: strike MICROSECONDS PROGRAM [ARGUMENT...]\n", stderr);
    return 127;
  }
  const long delay = strtol(argv[1], NULL, 10);
  if (delay > 0) {
    const struct timespec pause = {delay / 1000000, delay % 1000000 * 1000};
    nanosleep(&pause, NULL);
    kill_children();
  }
  int status = 0;
  struct rusage usage;
  if (wait4(child, &status, 0, &usage) < 0) {
    perror("wait4");
    return 1;
  }
  for (int later = 0; wait(&later) > 0;) {
    status = status == 0 ? later : status;
  }
  dprintf(3, "%lld %lld\n", now_us() - start,
          microseconds(usage.ru_utime) + microseconds(usage.ru_stime));
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}
