#pragma once

#include "ui/document/jobs.h"

#include <optional>
#include <vector>

namespace swarmseg {

/// Work that the user may have to wait for, and can cancel.
struct Activity {
    QString text; ///< "Counting…"
    std::function<bool()> isUnderWay;
    std::function<void()> cancel;
    /// From 0 to 1, if it is known.
    std::function<std::optional<double>()> progress = [] { return std::nullopt; };
};

/// All such work of the Segment page, for its one progress bar and its one Cancel.
class Activities : public QObject {
    Q_OBJECT

public:
    /// Whoever adds it connects its changes to `changed`.
    void add(Activity activity) { all_.push_back(std::move(activity)); }
    /// The work of `jobs`, which `cancel` gives up.
    void add(const QString& text, const Jobs& jobs, const std::function<void()>& cancel);

    /// The first that is under way; null if none is.
    const Activity* current() const;
    /// Only that one, since it is what the user sees.
    void cancel() const;

Q_SIGNALS:
    void changed();

private:
    std::vector<Activity> all_;
};

} // namespace swarmseg
