#pragma once

#include "core/engine/base/errors.h"

#include <QObject>
#include <functional>
#include <future>
#include <list>
#include <mutex>
#include <optional>
#include <queue>
#include <stop_token>

namespace swarmseg {

class Jobs;

/// What work on another thread knows of the window.
struct Job {
    Jobs* owner;
    std::stop_token cancel;

    /// Runs `action` on the window's thread, unless the job has been cancelled by then. So a late answer
    /// never lands on a newer question.
    void post(std::function<void()> action) const;

    /// How much of the work is done, from 0 to 1.
    void report(double fraction) const;

    /// Waits for what `question` gives on the window's thread. Throws `Cancelled`.
    template <typename Question>
    auto ask(Question question) const
    {
        const auto task = std::make_shared<std::packaged_task<decltype(question())()>>(std::move(question));
        auto answer = task->get_future();
        post([task] { (*task)(); });
        while (answer.wait_for(std::chrono::milliseconds(5)) != std::future_status::ready) {
            throwIfCancelled(cancel);
        }
        return answer.get();
    }
};

/// Runs work on other threads. Destroying it cancels that work and waits for it, so declare it after
/// whatever the work uses.
class Jobs : public QObject {
    Q_OBJECT

public:
    using Work = std::function<void(const Job&)>;

    Jobs() = default;
    ~Jobs() override;

    /// Cancels what is under way first.
    void replace(Work work);
    void add(Work work);
    void cancel();
    void wait();
    bool busy() const { return underWay_ > 0; }

    /// What was last reported since work was added.
    std::optional<double> progress() const { return progress_; }

Q_SIGNALS:
    void busyChanged();
    void progressed();
    void failed(const QString& message);

protected:
    void customEvent(QEvent* event) override;

private:
    friend Job;

    /// Its own queue rather than Qt's, whose locks ThreadSanitizer cannot see.
    std::queue<std::pair<std::stop_token, std::function<void()>>> posted_;
    std::mutex mutex_;
    std::stop_source cancel_;
    std::list<std::future<void>> threads_;
    int underWay_ = 0;
    std::optional<double> progress_;
};

} // namespace swarmseg
