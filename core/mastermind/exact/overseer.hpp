#pragma once

#include <optional>

#include "common/lookout.hpp"
#include "mastermind/exact/checkpoint.hpp"
#include "mastermind/exact/known_bounds.hpp"
#include "mastermind/exact/run.hpp"

namespace perflab::mastermind {

// A search's dealings with the world outside: the clock, the caller and the checkpoint.
class Overseer {
 public:
  // Resumes `bounds` from the checkpoint, if there is one. Throws InputError if that is refused
  // or cannot be written.
  Overseer(Run& run, KnownBounds& bounds);

  Overseer(const Overseer&) = delete;
  Overseer& operator=(const Overseer&) = delete;

  bool has_resumed() const { return has_resumed_; }

  // Once true, this stays true.
  bool must_stop() { return lookout_.must_stop(); }

  // Whether the work that runs now counts toward the share done.
  void follow_share(bool follows);

  // Lets the work that an answer needs go on after a stop.
  void grant_grace() { has_grace_ = true; }

  // Whether the share done so far points far past the time limit.
  bool expects_to_run_out() const;

  // Tells whether there is an up-to-date checkpoint now.
  bool save();

 private:
  bool may_go_on();
  void report();
  Seconds elapsed() const { return Seconds(lookout_.seconds()); }

  Run& run_;
  const KnownBounds& bounds_;
  Lookout lookout_;
  std::optional<Checkpoint> checkpoint_;
  bool has_resumed_ = false;
  bool has_grace_ = false;
  bool follows_share_ = false;
  double share_done_ = 0;
  Seconds time_for_share_{0};
  Seconds last_switch_{0};
  Seconds next_save_{0};
};

}  // namespace perflab::mastermind
