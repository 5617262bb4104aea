#pragma once

#include "core/comparison/comparison.h"
#include "ui/document/jobs.h"
#include "ui/document/live_race.h"

namespace swarmseg {

/// The runs on the open data, finished or under way, and the work of making them.
class RunList : public QObject {
    Q_OBJECT

public:
    /// A run's place in the window. It outlives a result, so a pane stays put while settings change.
    struct Place {
        int id;
        bool pinned = false;
        std::shared_ptr<const Run> before = nullptr; ///< What Cancel goes back to.
        double progress = 0;
        bool inRace = false;                         ///< Until every run of its race has finished.
        std::shared_ptr<const Run> source = nullptr; ///< If its regions only need another cut.
    };

    RunList();

    const Comparison& comparison() const { return comparison_; }
    std::size_t size() const { return places_.size(); }
    const Place& place(std::size_t index) const { return places_[index]; }
    std::optional<std::size_t> indexOf(int id) const;
    /// Null if there are no runs.
    const Contender* selected() const;

    bool running() const { return racing_.busy(); }
    bool busy() const { return running() || reading_.busy() || measuring_.busy() || replaying_.busy(); }
    double progress() const;

    /// Forgets all runs and edits.
    void reset(std::shared_ptr<const Dataset> data);
    /// The same photo with another mask. Edits and truths stay, and pinned runs are made anew with the rest.
    void replaceData(std::shared_ptr<const Dataset> data);
    /// Reads it on another thread, and scores the runs against it too.
    void addTruth(const std::filesystem::path& file);
    void forgetTruths();
    void setEdits(const ClassEdits& edits, const std::optional<Scale>& scale);

    /// Makes `lineup` the runs that are not pinned. Results that are there already stay, unless `afresh`.
    void show(const std::vector<Settings>& lineup, bool afresh = false);

    /// Ends the searches, and keeps the best of each so far.
    void stop();
    /// Discards what is under way, and goes back to what was there.
    void cancel();

    void select(std::size_t index);
    /// Only a finished run can be pinned.
    void setPinned(std::size_t index, bool pinned);
    void remove(std::size_t index);

    /// The picture of a run at one point of its trace, in place of its result.
    struct Replay {
        int id;
        TracePoint point;
        ClassMap classes;
    };
    void replay(std::size_t index, std::size_t point);
    void endReplay();
    const std::optional<Replay>& replayed() const { return replay_; }

    /// What the pane of a run shows, replay included.
    Scene scene(std::size_t index, const ViewOptions& options) const;

Q_SIGNALS:
    void changed();
    void replayChanged();
    void busyChanged();
    void failed(const QString& message);
    void removed(const swarmseg::Settings& settings);

private:
    void erase(std::size_t index);
    std::size_t placeFor(const Settings& settings, std::vector<int>& freeIds);
    void enter(std::size_t index, const Settings& settings, bool afresh);
    void start();
    void finish(int id, const std::shared_ptr<const Run>& run);
    void advance(int id, const Glimpse& glimpse);
    void goBack(bool sparePinned);
    void announce();
    void measure();
    void rescore();

    Comparison comparison_;
    std::vector<Place> places_; ///< One for each contender.
    int lastId_ = 0;
    std::optional<Replay> replay_;
    std::stop_source stop_;
    Jobs racing_;
    Jobs reading_;
    Jobs measuring_;
    Jobs replaying_;
};

} // namespace swarmseg
