#pragma once

#include "ui/document/document.h"

namespace swarmseg {

/// Keeps the count of objects up to date with the project and its selected run.
class Counter : public QObject {
    Q_OBJECT

public:
    explicit Counter(Document& document);

    /// What shows. It is null until the open picture has been counted, and a step behind while its jobs run.
    const Count* count() const { return document_.runs().shownCount(); }
    /// Also while it waits for a run.
    bool isBehind() const;
    const Jobs& jobs() const { return counting_; }
    /// Leaves Count, since what it shows would no longer be true.
    void cancel();

    /// The number of the object that stands out in the picture and the table; 0 for none.
    std::uint32_t marked() const { return marked_; }
    void mark(std::uint32_t number);

    /// Deletes the object there, or brings back one that was deleted.
    void toggleAt(Corner pixel);
    /// From within one object to within another, it joins; else it splits what it crosses.
    void addStroke(const std::vector<Corner>& path);

Q_SIGNALS:
    void changed();

private:
    void follow();
    void show(const std::shared_ptr<const Count>& count);
    std::optional<std::uint32_t> shapeAt(Corner pixel) const;

    Document& document_;
    std::optional<CountTask> task_; ///< The last that was begun.
    std::uint32_t marked_ = 0;
    bool hasCount_ = false;
    Jobs counting_;
};

} // namespace swarmseg
