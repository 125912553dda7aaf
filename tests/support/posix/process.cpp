#include "support/process.hpp"

#include "util/platform/descriptors.hpp"

#include <csignal>
#include <cstdint>
#include <cstdlib>
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace wolf::test {
namespace {

platform::Descriptor unnamed_file(const std::string& content) {
  std::string path = "/tmp/openwolf-test-XXXXXX";
  platform::Descriptor file(mkostemp(path.data(), O_CLOEXEC));
  if (!file || !platform::write_all(file.number(), content)) {
    platform::fail("write", path);
  }
  unlink(path.c_str());
  lseek(file.number(), 0, SEEK_SET);
  return file;
}

std::vector<char*> pointers_to(const std::vector<std::string>& strings) {
  std::vector<char*> pointers(strings.size() + 1);
  for (size_t index = 0; index < strings.size(); ++index) {
    pointers[index] = const_cast<char*>(strings[index].c_str());
  }
  return pointers;
}

} // namespace

struct Process::Running {
  int pid = 0;
  platform::Descriptor out = unnamed_file("");
  platform::Descriptor err = unnamed_file("");
};

Process::Process(const std::vector<std::string>& command, const std::string& folder,
                 const Environment& environment, const std::string& input,
                 const std::string& output_file)
    : running_(std::make_shared<Running>()) {
  if (!output_file.empty()) {
    running_->out = platform::open_log(output_file);
  }
  const platform::Descriptor in = unnamed_file(input);
  std::vector<std::string> variables;
  for (const auto& [name, value] : environment) {
    variables.push_back(std::string(name).append("=").append(value));
  }
  const std::vector<char*> argv = pointers_to(command);
  const std::vector<char*> envp = pointers_to(variables);
  running_->pid = fork();
  if (running_->pid < 0) {
    platform::fail("run", command.front());
  }
  if (running_->pid == 0) {
    dup2(in.number(), STDIN_FILENO);
    dup2(running_->out.number(), STDOUT_FILENO);
    dup2(running_->err.number(), STDERR_FILENO);
    if (chdir(folder.c_str()) == 0) {
      execve(argv[0], argv.data(), envp.data());
    }
    _exit(127);
  }
}

void Process::kill() const { ::kill(running_->pid, SIGKILL); }

Run Process::wait() {
  int status = 0;
  waitpid(running_->pid, &status, 0);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
          content_of(running_->out), content_of(running_->err)};
}

} // namespace wolf::test
