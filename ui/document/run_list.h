#pragma once

#include "core/engine/matting/matte.h"
#include "core/workflows/comparison/comparison.h"
#include "ui/document/jobs.h"
#include "ui/document/live_race.h"

#include <QObject>
#include <QString>
#include <memory>
#include <optional>
#include <stop_token>
#include <utility>
#include <vector>

namespace swarmseg {

/// The runs on the open input, finished or under way, and the work of making them.
class RunList : public QObject {
    Q_OBJECT

public:
    /// A run's place in the window. It outlives a result, so a pane stays put while settings change.
    struct Place {
        int id;
        double progress = 0;
        /// The result that it had before the runs that are under way began. Cancel goes back to it.
        std::shared_ptr<const Run> before = nullptr;
        EarlierWork earlier = {}; ///< What its run may build on.
    };

    /// The picture of a run at one point of its trace, in place of its result.
    struct Replay {
        int id;
        TracePoint point;
        ClassMap classes;
    };

    using Searches = std::vector<std::shared_ptr<const SearchResult>>;

    RunList();

    const Comparison& comparison() const { return comparison_; }
    std::size_t size() const { return places_.size(); }
    const Place& place(std::size_t index) const { return places_[index]; }
    std::optional<std::size_t> indexOf(int id) const;
    /// Null if there are no runs.
    const Contender* selected() const;
    bool running() const { return racing_.busy(); }
    bool busy() const { return running() || measuring_.busy() || replaying_.busy(); }
    double progress() const;
    /// Those behind the runs that it has.
    Searches searchesInUse() const;

    /// Null if none was made with those settings, or if it has been forgotten.
    std::shared_ptr<const SearchResult> rememberedSearch(const Settings& settings) const
    {
        return searchAmong(searches_, settings);
    }

    /// Forgets all runs. `searches` were made on that input before.
    void reset(std::shared_ptr<const Input> input, Searches searches);
    /// Another photo of the project, or the same one marked or read in another way. `follow` then makes every
    /// run anew, apart from `ready`, which was made on that input already.
    void replaceInput(std::shared_ptr<const Input> input, const std::shared_ptr<const Run>& ready = nullptr);
    /// Shows the project's classes, and makes those of its runs that are not there yet.
    void follow(const Project& project);
    /// A run on the open input that the next `follow` will call for, in place of the only one.
    void offer(const std::shared_ptr<const Run>& ready);
    /// The next `follow` searches afresh for every run that is not kept.
    void forgetLiveRunsNextTime() { afresh_ = true; }
    /// Ends the searches, and keeps the best of each so far.
    void stop() { stop_.request_stop(); }
    /// Discards what is under way. True if there were earlier results to go back to. They show after the next
    /// `follow`.
    bool cancel();

    void select(std::size_t index);
    /// Does nothing unless a run has those settings.
    void select(const Settings& settings);
    void remove(std::size_t index);

    /// PSNR and SSIM take a pass over the photo, so they are worked out only while they show.
    void setFidelityShown(bool shown);

    void replay(std::size_t index, std::size_t point);
    void endReplay();
    const std::optional<Replay>& replayed() const { return replay_; }
    /// Shows that paint on the selected run in place of the project's, while a stroke is being drawn.
    void showWetPaint(const std::optional<PaintLayer>& paint);
    void showHint(const Scene::Hint& hint);
    /// The soft edge of the selected objects; null for none.
    void showMatte(const std::shared_ptr<const Matte>& matte);
    /// `marked` is as in `Scene::Objects`.
    void showCount(const std::shared_ptr<const Count>& count, std::uint32_t marked);
    /// Null unless objects are counted, and that count is of the open picture.
    const Count* shownCount() const;
    /// What the pane of a run shows, with all of these.
    Scene scene(std::size_t index, const ViewOptions& options) const;

Q_SIGNALS:
    void changed();
    /// Only what `scene` gives beyond the runs.
    void scenesChanged();
    void busyChanged();
    void failed(const QString& message);

private:
    void arrange(const std::vector<Settings>& live, const std::vector<Settings>& kept, bool afresh);
    std::vector<std::size_t> placesFor(const std::vector<Settings>& wanted);
    void enter(std::size_t index, const Settings& settings, bool afresh);
    void erase(std::size_t index);
    void start();
    void advance(int id, const Glimpse& glimpse);
    void remember(const Run& run);
    void finish(int id, const std::shared_ptr<const Run>& run);
    bool goBack(bool othersGoOn);
    void announce();
    void measure();

    Comparison comparison_;
    std::vector<Place> places_; ///< One for each contender.
    int lastId_ = 0;
    /// What the project called for when it was last followed; none if the runs no longer stand for that.
    std::optional<std::pair<std::vector<Settings>, std::vector<Settings>>> liveAndKept_;
    std::vector<Settings> live_;
    bool afresh_ = false;
    bool isFidelityShown_ = false;
    Searches
        searches_; ///< The latest first. They spare a search after undo, or after a change of the clean-up.
    /// Searches that the user stopped cannot be made again, so they are kept for when undo brings their
    /// subject back.
    std::vector<std::pair<Subject, std::shared_ptr<const SearchResult>>> stopped_;
    std::optional<Replay> replay_;
    std::optional<PaintLayer> wetPaint_;
    Scene::Hint hint_;
    std::shared_ptr<const Matte> matte_;
    std::uint32_t markedObject_ = 0;
    std::stop_source stop_;
    Jobs racing_;
    Jobs measuring_;
    Jobs replaying_;
};

} // namespace swarmseg
