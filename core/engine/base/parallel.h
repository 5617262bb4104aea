#pragma once

#include <atomic>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

namespace swarmseg {

/// oneTBB takes a few milliseconds to start, which are better spent while waiting for something else.
inline void startWorkers()
{
    tbb::parallel_for(0, tbb::this_task_arena::max_concurrency(), [](int /*number*/) {});
}

/// Calls `work(index)` for each index in order, on all cores but each on one. So no more are under way than
/// there are cores, and the time of each is its own.
template <typename Work>
void forEachOnOneCore(std::size_t count, const Work& work)
{
    std::atomic<std::size_t> next = 0;
    const auto worker = [&](int /*number*/) {
        tbb::task_arena alone(1);
        for (std::size_t index = next++; index < count && !tbb::is_current_task_group_canceling();
             index = next++) {
            alone.execute([&] { work(index); });
        }
    };
    tbb::parallel_for(0, tbb::this_task_arena::max_concurrency(), worker, tbb::simple_partitioner());
}

} // namespace swarmseg
