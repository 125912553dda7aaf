#pragma once

#include <openwolf/boundary.hpp>

#include <uv.h>

#include <string>

namespace wolf::platform {

// libuv's loop. Each of its handles must have been given to uv_close before it goes.
class EventLoop {
public:
  EventLoop() {
    if (const int error = uv_loop_init(&loop_); error != 0) {
      throw Error(std::string("cannot wait for the system's events: ") + uv_strerror(error));
    }
  }
  EventLoop(const EventLoop&) = delete;
  EventLoop& operator=(const EventLoop&) = delete;
  ~EventLoop() {
    uv_run(&loop_, UV_RUN_DEFAULT);
    uv_loop_close(&loop_);
  }

  uv_loop_t* get() { return &loop_; }

private:
  uv_loop_t loop_{};
};

} // namespace wolf::platform
