#pragma once

#include "core/workflows/project/page_turn.h"
#include "ui/document/document.h"
#include "ui/document/read_ahead.h"

namespace swarmseg {

/// Goes from one photo of the project to another, and adds and removes photos.
class PhotoNavigator : public QObject {
    Q_OBJECT

public:
    explicit PhotoNavigator(Document& document);

    const Jobs& turning() const { return turning_; }
    const Jobs& adding() const { return adding_; }
    bool busy() const { return turning_.busy() || adding_.busy(); }
    bool isReadingAhead() const { return ahead_.busy(); }
    /// The photo that was last asked for. It is the open one, unless it is still being read or could not be.
    std::size_t wanted() const { return wanted_; }

    void turnTo(std::size_t index);
    /// Goes to a photo as a batch measures it: with the recipe in place of the search. It is added if need
    /// be.
    void turnAsMeasured(const Path& file);
    /// Stays on the open photo.
    void cancel();
    /// Files, or folders of them.
    void add(const std::vector<Path>& places);
    /// From the project, not from the disk.
    void remove(std::size_t index);

Q_SIGNALS:
    void wantedChanged();
    void turned();
    /// The recipe has taken the place of the search. `difference` says what that has changed, if anything.
    void classesFixed(const QString& difference);
    void added(int count, const std::vector<swarmseg::SkippedFile>& skipped);
    void failed(const QString& message);

private:
    struct Turn {
        QString what; ///< Completes "Undo".
        /// Turns a project to the photo, on another thread. See `turnToPhoto` for `open`.
        std::function<void(Project&, const PhotoInput* open)> edit;
        bool fixesAnySearch = false; ///< Else only one whose classes are edited.
        QString mergeKey = {};
    };

    void start(const Turn& turn);
    void finish(const Turn& turn, const Project& next, const ReadyPhoto& photo, const ClassFixing* fixing);
    void want(std::size_t index);

    Document& document_;
    std::size_t wanted_ = 0;
    ReadAhead ahead_;
    Jobs turning_;
    Jobs adding_;
};

} // namespace swarmseg
