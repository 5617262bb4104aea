#pragma once

#include "core/workflows/batch/photo_list.h"
#include "core/workflows/project/project_file.h"
#include "core/workflows/project/recipe_trial.h"
#include "ui/document/run_list.h"

#include <QImage>
#include <QObject>
#include <QString>
#include <QUndoStack>

#include <functional>
#include <memory>
#include <stop_token>
#include <utility>

namespace swarmseg {

/// As `openInput`, but with the illustration drawn, which should not happen on the window's thread.
std::shared_ptr<const Input> openToShow(const Subject& subject, const Input* earlier,
                                        const std::stop_token& cancel);

/// The open project. Every change to it is a step of the undo history, and the runs follow it.
class Document : public QObject {
    Q_OBJECT

public:
    using Edit = std::function<void(Project&)>;
    /// An edit that needed work on another thread, with the input that the edited project has.
    struct PreparedEdit {
        Edit edit;
        std::shared_ptr<const Input> input;
        bool isSaved = false;                     ///< All that it brings is in some file already.
        std::shared_ptr<const Run> run = nullptr; ///< One that was made on that input ahead of time.
    };
    using Prepare =
        std::function<PreparedEdit(Project project, const Input& input, const std::stop_token& cancel)>;

    /// Where a project that is being opened comes from.
    struct Origin {
        Path file = {};       ///< What Save writes to.
        Path copy = {};       ///< The copy that it was recovered from, if any.
        bool unsaved = false; ///< It differs from its file.
    };

    Document();

    const Project& project() const { return *project_; }
    /// Null until something is open.
    const Input* input() const { return runs_.comparison().input.get(); }
    RunList& runs() { return runs_; }
    const RunList& runs() const { return runs_; }
    QUndoStack& history() { return history_; }
    const Origin& origin() const { return origin_; }
    /// False until the input has been read anew after a step back or forward in the history.
    bool isInputCurrent() const { return input() != nullptr && input()->subject() == project_->subject; }
    /// Whether something is being read.
    bool loading() const { return loading_.busy() || preparing_.busy() || following_.busy(); }

    // What is open stays so until the new file is read, and if it cannot be.

    /// A project; or a photo, a table or a folder of photos to begin one on.
    void open(const Path& file);
    void open(const QImage& image);
    /// Begins a project on all the photos among those files and folders.
    void open(const std::vector<Path>& places);
    /// `make` is called on another thread.
    void openNew(const std::function<SavedProject(const std::stop_token&)>& make);
    void open(const SavedProject& saved, const Origin& origin);
    /// The copy that a program which was killed left of its unsaved work.
    void recover(const Path& copy);
    /// Begins a project on a photo with what a recipe does to it. The marked photos of the recipe come along.
    void open(const Path& photo, const GivenRecipe& given);

    /// `what` completes "Undo". Changes that follow each other with the same `mergeKey` are one step. An edit
    /// that throws changes nothing, and is reported.
    void change(const QString& what, const Edit& edit, const QString& mergeKey = {});
    /// Likewise, with the input that the edited project has.
    void change(const QString& what, const PreparedEdit& prepared, const QString& mergeKey = {});
    /// For what follows from the last change, and so is no step of its own. Its run shows at once if it is
    /// on the open input.
    void amend(const PreparedEdit& prepared);
    /// For an edit that takes reading or drawing first. If that fails, nothing changes. If the classes or the
    /// settings change meanwhile, it is prepared again.
    void changeAfter(const QString& what, const Prepare& prepare);

    /// With the searches of its finished runs.
    SavedProject snapshot() const;
    /// Of a project with a file, any change counts; else only more than settings.
    bool hasUnsavedWork() const;
    /// Takes the project as it is now as the one that need not be saved.
    void markSaved(const Path& file);

    void run();
    void compare();
    void cancel();

Q_SIGNALS:
    void opened();
    void openedWithRecipe();
    /// Of files that were passed over.
    void skipped(const std::vector<swarmseg::SkippedFile>& files);
    /// The project, or whether it is saved.
    void changed();
    void busyChanged();
    void failed(const QString& message);
    void linkBroken(const swarmseg::SavedProject& saved, const swarmseg::Document::Origin& origin,
                    const swarmseg::LinkedFile& link, bool hasChanged);

private:
    class Step;

    void begin(const std::function<Subject()>& makeSubject);
    void load(const std::function<std::pair<SavedProject, Origin>(const std::stop_token&)>& read);
    void adopt(const SavedProject& saved, const Origin& origin, const std::shared_ptr<const Input>& input);
    void setProject(std::shared_ptr<const Project> project);
    /// Brings the input and the runs in line with the project.
    void follow();
    void restart(const QString& what, bool comparing);

    std::shared_ptr<const Project> project_ = std::make_shared<Project>();
    std::shared_ptr<const Project> saved_ = project_;
    std::shared_ptr<const Project> settled_; ///< When all runs were last finished: what Cancel goes back to.
    PreparedEdit prepared_ = {};             ///< For the change that is being made.
    Origin origin_;
    QUndoStack history_;
    RunList runs_;
    Jobs loading_;
    Jobs preparing_;
    Jobs following_;
};

} // namespace swarmseg
