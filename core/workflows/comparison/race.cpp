#include "core/workflows/comparison/race.h"

#include "core/engine/base/errors.h"
#include "core/engine/base/memory.h"
#include "core/engine/base/stopwatch.h"
#include "core/engine/methods/setting_list.h"

#include <condition_variable>
#include <cstdint>
#include <future>
#include <memory>

namespace swarmseg {
namespace {

/// A lock that is granted in the order of its tickets.
class Queue {
public:
    /// The first `reserved` tickets are handed out already.
    explicit Queue(std::size_t reserved) : nextTicket_(reserved) {}

    void waitFor(std::size_t ticket)
    {
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [&] { return serving_ == ticket || abandoned_; });
        if (abandoned_) {
            throw Cancelled();
        }
    }

    void leave()
    {
        const std::scoped_lock lock(mutex_);
        ++serving_;
        changed_.notify_all();
    }

    /// Sends away all who wait, and all who will.
    void abandon()
    {
        const std::scoped_lock lock(mutex_);
        abandoned_ = true;
        changed_.notify_all();
    }

    void goToTheBack()
    {
        const std::size_t ticket = nextTicket_++; // Only the holder gets here.
        leave();
        waitFor(ticket);
    }

private:
    std::mutex mutex_;
    std::condition_variable changed_;
    std::size_t serving_ = 0;
    std::size_t nextTicket_;
    bool abandoned_ = false;
};

std::shared_ptr<const Run> takePart(const Input& input, const Settings& settings, std::size_t index,
                                    const RaceControl& control, Queue& queue)
{
    constexpr double turnMilliseconds = 20;
    queue.waitFor(index);
    const std::unique_ptr<Queue, void (*)(Queue*)> leaving(&queue, [](Queue* held) { held->leave(); });
    throwIfCancelled(control.cancel);
    Stopwatch turn;
    const auto onProgress = [&](const Progress& progress) {
        if (control.onProgress) {
            control.onProgress(index, progress);
        }
        if (turn.milliseconds() > turnMilliseconds) {
            queue.goToTheBack();
            turn = {};
        }
    };
    const EarlierWork earlier = control.earlier.empty() ? EarlierWork() : control.earlier[index];
    auto run = std::make_shared<const Run>(
        input.segment(settings, {control.cancel, control.stop, onProgress}, earlier));
    if (control.onFinished) {
        control.onFinished(index, run);
    }
    return run;
}

} // namespace

std::vector<Settings> lineUp(const std::vector<Settings>& entrants)
{
    std::vector<Settings> lineup;
    for (Settings settings : entrants) {
        Clusters& search = *settings.find<Clusters>();
        search.budget =
            search.budget.value_or(static_cast<std::int64_t>(parameterNamed("budget").defaultValue));
        lineup.push_back(settings);
        const Parameter* starts = algorithmNamed(search.algorithm).find("starts");
        if (starts != nullptr && search.parameters.try_emplace(starts->name, starts->highest).second) {
            lineup.push_back(settings);
        }
    }
    return lineup;
}

std::vector<std::shared_ptr<const Run>> race(const Input& input, const std::vector<Settings>& lineup,
                                             const RaceControl& control)
{
    constexpr std::size_t threadStack = std::size_t{8} << 20;
    Queue queue(lineup.size());
    std::vector<std::future<std::shared_ptr<const Run>>> running;
    running.reserve(lineup.size());
    // If a thread cannot be started, the others must not wait for its turn.
    const std::unique_ptr<Queue, void (*)(Queue*)> ending(&queue, [](Queue* held) { held->abandon(); });
    requireRoom(lineup.size() * threadStack);
    for (std::size_t index = 0; index < lineup.size(); ++index) {
        running.push_back(
            std::async(lineup.size() == 1 ? std::launch::deferred : std::launch::async,
                       [&, index] { return takePart(input, lineup[index], index, control, queue); }));
    }
    std::vector<std::shared_ptr<const Run>> runs(lineup.size());
    std::ranges::transform(running, runs.begin(), [](auto& future) { return future.get(); });
    return runs;
}

} // namespace swarmseg
