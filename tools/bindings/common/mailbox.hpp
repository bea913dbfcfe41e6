#pragma once

#include <mutex>
#include <optional>
#include <utility>

namespace perflab::bindings {

// The latest news from the working threads, until Python's thread collects it.
template <class News>
class Mailbox {
 public:
  void post(const News& news) {
    const std::scoped_lock lock(mutex_);
    news_ = news;
  }

  std::optional<News> collect() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(news_, std::nullopt);
  }

 private:
  std::mutex mutex_;
  std::optional<News> news_;
};

}  // namespace perflab::bindings
