#include "ui/document/activities.h"

#include <algorithm>

namespace swarmseg {

void Activities::add(const QString& text, const Jobs& jobs, const std::function<void()>& cancel)
{
    add({text, [&jobs] { return jobs.busy(); }, cancel, [&jobs] { return jobs.progress(); }});
    connect(&jobs, &Jobs::busyChanged, this, &Activities::changed);
    connect(&jobs, &Jobs::progressed, this, &Activities::changed);
}

const Activity* Activities::current() const
{
    const auto found = std::ranges::find_if(all_, [](const Activity& each) { return each.isUnderWay(); });
    return found != all_.end() ? &*found : nullptr;
}

void Activities::cancel() const
{
    if (const Activity* activity = current()) {
        activity->cancel();
    }
}

} // namespace swarmseg
