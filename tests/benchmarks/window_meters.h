#pragma once

#include "core/engine/base/stopwatch.h"

#include <QTimer>

#include <malloc.h>

#include <algorithm>
#include <utility>

namespace swarmseg::bench {

/// The longest that a timer on the window's thread had to wait.
class StallMeter {
public:
    StallMeter()
    {
        timer_.setTimerType(Qt::PreciseTimer);
        timer_.callOnTimeout(
            [this] { longest_ = std::max(longest_, std::exchange(sinceTick_, {}).milliseconds()); });
        timer_.start(1);
    }

    double longest() const { return longest_; }

private:
    QTimer timer_;
    Stopwatch sinceTick_;
    double longest_ = 0;
};

inline double allocatedBytes()
{
    const auto heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd);
}

} // namespace swarmseg::bench
