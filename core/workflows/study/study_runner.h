#pragma once

#include "core/workflows/project/input.h"
#include "core/workflows/study/study.h"

#include <functional>

namespace swarmseg {

struct StudyProgress {
    std::size_t done;
    std::size_t total;
    double secondsLeft;

    double fraction() const { return static_cast<double>(done) / static_cast<double>(total); }
    /// "12 of 180 runs, about 4 s left"
    std::string text() const;
};

struct StudyControl {
    std::stop_token cancel = {};
    /// Called after each run, on any thread, but never two at a time.
    std::function<void(std::size_t run, RunRecord&, const StudyProgress&)> onRun = {};
};

/// Makes one run, and measures it.
RunRecord recordRun(const Study& study, std::size_t run, const Input& input, const RunControl& control);

/// Makes those of our own runs that `results` lacks. Inputs are read one at a time; their runs share the
/// cores, a core each. An input that fails is noted, and the rest go on.
void runStudy(const Study& study, StudyResults& results, const StudyControl& control = {});

} // namespace swarmseg
