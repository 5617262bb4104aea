#pragma once

#include "core/engine/base/stopwatch.h"

#include <QDir>
#include <algorithm>

namespace swarmseg::bench {

/// Each benchmark defines it, and returns its exit status.
int runBenchmark(int argc, char** argv);

inline double median(std::vector<double> values)
{
    std::ranges::sort(values);
    return values[values.size() / 2];
}

template <typename Work>
double medianMilliseconds(int times, const Work& work)
{
    std::vector<double> taken;
    for (int time = 1; time <= times; ++time) {
        const Stopwatch stopwatch;
        work(time);
        taken.push_back(stopwatch.milliseconds());
    }
    return median(taken);
}

inline QFileInfoList photosIn(const QString& folder)
{
    return QDir(folder).entryInfoList({"*.jpg", "*.png"}, QDir::Files, QDir::Name);
}

} // namespace swarmseg::bench
