#include "bindings/common/interruptible.hpp"

#include <pybind11/pybind11.h>

#include <chrono>
#include <future>
#include <thread>
#include <utility>

namespace perflab::bindings {
namespace {

namespace py = pybind11;

// At its exit, Python ends a daemon thread that asks for the GIL by unwinding its stack. That would
// abort in our destructors, so the thread sleeps until the process is gone.
void take_gil_back(PyThreadState* state) {
  try {
    PyEval_RestoreThread(state);
  } catch (...) {
    while (true) {
      std::this_thread::sleep_for(std::chrono::hours(1));
    }
  }
}

bool ends_soon(const std::future<void>& work) {
  PyThreadState* const state = PyEval_SaveThread();
  const std::future_status status = work.wait_for(std::chrono::milliseconds(50));
  take_gil_back(state);
  return status == std::future_status::ready;
}

}  // namespace

RunControl control_from_arguments(int threads, std::optional<double> time_limit,
                                  const std::optional<std::string>& checkpoint) {
  RunControl control{.threads = threads, .checkpoint = checkpoint};
  if (time_limit) {
    control.deadline = deadline_after(Seconds(*time_limit));
  }
  return control;
}

Interruptible::Interruptible(RunControl given, std::function<void()> poll)
    : given_(std::move(given)), for_work_(given_), poll_(std::move(poll)) {
  for_work_.should_stop = [this] { return must_stop_.load(); };
  for_work_.on_progress = [this](const Progress& progress) { post(progress); };
  for_work_.on_warning = [this](const std::string& text) {
    const std::scoped_lock lock(mutex_);
    warning_ = text;
  };
}

void Interruptible::run(const std::function<void()>& work) {
  must_stop_ = false;
  std::future<void> running = std::async(std::launch::async, work);

  try {
    while (!ends_soon(running)) {
      if (PyErr_CheckSignals() != 0) {
        throw py::error_already_set();
      }
      if (poll_) {
        poll_();
      }
      deliver();
    }
  } catch (...) {
    must_stop_ = true;
    while (!ends_soon(running)) {
    }
    throw;
  }

  try {
    running.get();
  } catch (const Stopped&) {
    PyErr_SetString(PyExc_TimeoutError, "the time limit came before any result");
    throw py::error_already_set();
  }
  deliver();
}

void Interruptible::post(const Progress& progress) {
  // An orderly stop saves the checkpoint. Without one, nothing is worth waiting for.
  if (must_stop_ && !for_work_.checkpoint) {
    throw Stopped();
  }

  const std::scoped_lock lock(mutex_);
  progress_ = progress;
  progress_->what = {};
}

void Interruptible::deliver() {
  std::unique_lock lock(mutex_);
  const std::optional<std::string> warning = std::exchange(warning_, std::nullopt);
  const std::optional<Progress> progress = std::exchange(progress_, std::nullopt);
  lock.unlock();

  if (warning && given_.on_warning) {
    given_.on_warning(*warning);
  }
  if (progress && given_.on_progress) {
    given_.on_progress(*progress);
  }
}

}  // namespace perflab::bindings
