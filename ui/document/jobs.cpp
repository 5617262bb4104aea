#include "ui/document/jobs.h"

#include <QCoreApplication>
#include <utility>

namespace swarmseg {

void Job::post(std::function<void()> action) const
{
    const std::scoped_lock lock(owner->mutex_);
    owner->posted_.emplace(cancel, std::move(action));
    QCoreApplication::postEvent(owner, new QEvent(QEvent::User));
}

void Job::report(double fraction) const
{
    post([jobs = owner, fraction] {
        jobs->progress_ = fraction;
        Q_EMIT jobs->progressed();
    });
}

Jobs::~Jobs()
{
    cancel_.request_stop();
    wait();
}

void Jobs::replace(Work work)
{
    std::exchange(cancel_, {}).request_stop();
    underWay_ = 0;
    add(std::move(work));
}

void Jobs::add(Work work)
{
    threads_.remove_if([](const auto& thread) {
        return thread.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    });
    const Job job{this, cancel_.get_token()};
    threads_.push_back(std::async(std::launch::async, [this, job, task = std::move(work)]() mutable {
        QString failure;
        try {
            std::exchange(task, {})(job); // What it captured goes when it ends, not when the future does.
        } catch (const std::exception& error) {
            failure = QString::fromStdString(messageOf(error));
        }
        job.post([this, failure] {
            --underWay_;
            if (!failure.isEmpty()) {
                Q_EMIT failed(failure);
            }
            Q_EMIT busyChanged();
        });
    }));
    ++underWay_;
    progress_.reset();
    Q_EMIT busyChanged();
}

void Jobs::cancel()
{
    std::exchange(cancel_, {}).request_stop();
    if (std::exchange(underWay_, 0) > 0) {
        Q_EMIT busyChanged();
    }
}

void Jobs::wait()
{
    threads_.clear();
}

void Jobs::customEvent(QEvent* /*event*/)
{
    std::unique_lock lock(mutex_);
    const auto [token, action] = std::move(posted_.front());
    posted_.pop();
    lock.unlock();
    if (!token.stop_requested()) {
        action();
    }
}

} // namespace swarmseg
