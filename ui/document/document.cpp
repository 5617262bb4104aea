#include "ui/document/document.h"

#include "core/engine/base/text.h"
#include "core/formats/images/pictures.h"
#include "core/workflows/batch/apply.h"
#include "core/workflows/project/photo_input.h"
#include "core/workflows/project/project_photos.h"
#include "ui/widgets/text.h"

#include <QUndoCommand>

#include <filesystem>

namespace swarmseg {

namespace {

/// One damaged photo must not keep a whole folder shut.
std::shared_ptr<const Input> firstThatOpens(const std::vector<Path>& photos, const std::stop_token& cancel)
{
    for (const Path& photo : std::span(photos).first(photos.size() - 1)) {
        try {
            return openToShow(ProjectPhoto{LinkedFile::to(photo)}, nullptr, cancel);
        } catch (const Failure&) { // Its thumbnail and its row in a batch will say so.
            continue;
        }
    }
    return openToShow(ProjectPhoto{LinkedFile::to(photos.back())}, nullptr, cancel);
}

} // namespace

std::shared_ptr<const Input> openToShow(const Subject& subject, const Input* earlier,
                                        const std::stop_token& cancel)
{
    auto input = openInput(subject, earlier, cancel);
    input->illustration();
    return input;
}

class Document::Step : public QUndoCommand {
public:
    Step(const QString& what, Document& document, Project after, QString mergeKey)
        : QUndoCommand(what),
          document_(document),
          before_(document.project_),
          after_(std::make_shared<Project>(std::move(after))),
          mergeKey_(std::move(mergeKey))
    {
    }

    void undo() override { document_.setProject(before_); }
    void redo() override { document_.setProject(after_); }
    int id() const override { return mergeKey_.isEmpty() ? -1 : 0; }

    bool mergeWith(const QUndoCommand* other) override
    {
        const auto& next = *static_cast<const Step*>(other);
        if (next.mergeKey_ != mergeKey_) {
            return false;
        }
        after_ = next.after_;
        setObsolete(*after_ == *before_);
        return true;
    }

private:
    Document& document_;
    std::shared_ptr<const Project> before_;
    std::shared_ptr<const Project> after_;
    QString mergeKey_;
};

Document::Document()
{
    history_.setUndoLimit(200);
    for (const Jobs* jobs : {&loading_, &preparing_, &following_}) {
        connect(jobs, &Jobs::busyChanged, this, &Document::busyChanged);
        connect(jobs, &Jobs::failed, this, &Document::failed);
    }
    connect(&runs_, &RunList::busyChanged, this, &Document::busyChanged);
    connect(&runs_, &RunList::failed, this, &Document::failed);
    connect(&runs_, &RunList::changed, this, [this] {
        if (runs_.comparison().isFinished()) {
            settled_ = runs_.size() > 0 ? project_ : nullptr;
        }
    });
}

void Document::open(const Path& file)
{
    if (isProjectName(file)) {
        load([file](const std::stop_token& /*cancel*/) {
            return std::pair(readProject(file), Origin{std::filesystem::absolute(file)});
        });
    } else if (std::error_code ignored; std::filesystem::is_directory(file, ignored)) {
        open(std::vector{file});
    } else {
        begin([file] { return subjectOf(LinkedFile::to(file)); });
    }
}

void Document::open(const QImage& image)
{
    begin([image] { return ProjectPhoto{std::make_shared<const Photo>(toPhoto(image))}; });
}

void Document::open(const SavedProject& saved, const Origin& origin)
{
    load([=](const std::stop_token& /*cancel*/) { return std::pair(saved, origin); });
}

void Document::openNew(const std::function<SavedProject(const std::stop_token&)>& make)
{
    load([make](const std::stop_token& cancel) { return std::pair(make(cancel), Origin()); });
}

void Document::open(const std::vector<Path>& places)
{
    loading_.replace([this, places](const Job& job) {
        PhotoList list = listPhotos(places);
        std::ranges::sort(list.photos, {}, [](const Path& photo) { return naturalSortKey(photo.native()); });
        const auto input = firstThatOpens(list.photos, job.cancel);
        Project photos{input->subject()};
        addPhotos(photos, newPhotosAmong(list.photos, photos));
        job.post([this, places, input, photos, passedOver = list.skipped] {
            Project project = project_->movedOnTo(input->subject());
            project.otherPhotos = photos.otherPhotos;
            project.photoIndex = photos.photoIndex;
            project.batch = {};
            project.batch.followPhotos(places);
            // Classes go from photo to photo by colour alone, so they had best be made so.
            const bool teaches = project.settingsWithClasses().isTaught();
            project.setTeaching(false);
            auto& weight = project.settings.find<Clusters>()->features.positionWeight;
            weight = weight.value_or(0);
            project.setTeaching(teaches);
            project.setSelecting(project_->isSelecting());
            adopt({project, project.settings}, {}, input);
            Q_EMIT skipped(passedOver);
        });
    });
}

void Document::recover(const Path& copy)
{
    load([copy](const std::stop_token& /*cancel*/) {
        const SavedProject saved = readProject(copy);
        return std::pair(saved, Origin{saved.copyOf, copy, true});
    });
}

void Document::open(const Path& photo, const GivenRecipe& given)
{
    loading_.replace([this, photo, given](const Job& job) {
        Project measured = projectOfBatch(given, photo).project;
        measured.photo()->source = LinkedFile::to(photo);
        PhotoEntries others;
        for (const auto& [path, entry] : given.marked) {
            others.insert(others.end(), path != realPath(photo) ? 1 : 0, entry);
        }
        job.post([=, this, input = openToShow(measured.subject, nullptr, job.cancel)] {
            Project project = project_->movedOnTo(input->subject());
            project.corrections = measured.corrections;
            if (const auto own = given.marked.find(realPath(photo)); own != given.marked.end()) {
                project.objects = own->second->objects;
            }
            project.counting = measured.counting;
            addPhotos(project, others);
            project.showOwnRecipe(given.recipe, *input->asPhoto());
            project.batch.recipe.clear(); // The project's own classes are that recipe now.
            adopt({project, project.settings}, {}, input);
            Q_EMIT openedWithRecipe();
        });
    });
}

void Document::begin(const std::function<Subject()>& makeSubject)
{
    loading_.replace([this, makeSubject](const Job& job) {
        job.post([this, input = openToShow(makeSubject(), nullptr, job.cancel)] {
            const Project project = project_->movedOnTo(input->subject());
            adopt({project, project.settings}, {}, input);
        });
    });
}

void Document::load(const std::function<std::pair<SavedProject, Origin>(const std::stop_token&)>& read)
{
    loading_.replace([this, read](const Job& job) {
        const auto found = read(job.cancel);
        try {
            job.post([this, found, input = openToShow(found.first.project.subject, nullptr, job.cancel)] {
                adopt(found.first, found.second, input);
            });
        } catch (const BrokenLink& broken) {
            job.post([this, found, link = broken.file, hasChanged = broken.changed] {
                Q_EMIT linkBroken(found.first, found.second, link, hasChanged);
            });
        }
    });
}

void Document::adopt(const SavedProject& saved, const Origin& origin,
                     const std::shared_ptr<const Input>& input)
{
    preparing_.cancel();
    following_.cancel();
    history_.clear();
    project_ = saved_ = std::make_shared<Project>(saved.project);
    origin_ = origin;
    runs_.reset(input, saved.searches);
    Q_EMIT opened();
    follow();
    runs_.select(saved.selectedRun);
    Q_EMIT changed();
}

void Document::change(const QString& what, const Edit& edit, const QString& mergeKey)
{
    Project next = *project_;
    try {
        edit(next);
    } catch (const InvalidSetting& invalid) {
        Q_EMIT changed(); // The control that asked for it must go back.
        Q_EMIT failed(invalid.what());
        return;
    }
    if (next == *project_) {
        return;
    }
    if (input() == nullptr) { // Nothing is open to take a step back in.
        setProject(std::make_shared<Project>(std::move(next)));
    } else {
        history_.push(new Step(what, *this, std::move(next), mergeKey));
    }
}

void Document::change(const QString& what, const PreparedEdit& prepared, const QString& mergeKey)
{
    const bool staysSaved = prepared.isSaved && origin_.file.empty() && !hasUnsavedWork();
    prepared_ = prepared;
    change(what, prepared.edit, mergeKey);
    prepared_ = {};
    if (staysSaved) {
        markSaved({});
    }
}

void Document::amend(const PreparedEdit& prepared)
{
    Project next = *project_;
    prepared.edit(next);
    if (prepared.input.get() == input() && prepared.run->settings == next.settings) {
        runs_.offer(prepared.run);
    }
    setProject(std::make_shared<Project>(std::move(next)));
}

void Document::changeAfter(const QString& what, const Prepare& prepare)
{
    preparing_.add(
        [this, what, prepare, project = project_, open = runs_.comparison().input](const Job& job) {
            job.post([=, this, prepared = prepare(*project, *open, job.cancel)] {
                if (fileOf(project->subject) ==
                    fileOf(project_->subject)) { // Undo may have gone to another photo.
                    project->classes == project_->classes && project->settings == project_->settings
                        ? change(what, prepared)
                        : changeAfter(what, prepare);
                }
            });
        });
}

void Document::setProject(std::shared_ptr<const Project> project)
{
    project_ = std::move(project);
    follow();
    Q_EMIT changed();
}

void Document::follow()
{
    if (input() == nullptr) {
        return;
    }
    following_.cancel();
    if (prepared_.input && prepared_.input->subject() == project_->subject &&
        prepared_.input.get() != input()) {
        runs_.replaceInput(prepared_.input, prepared_.run);
    }
    if (isInputCurrent()) {
        runs_.follow(*project_);
        return;
    }
    following_.add([this, subject = project_->subject, open = runs_.comparison().input](const Job& job) {
        job.post([this, reopened = openToShow(subject, open.get(), job.cancel)] {
            runs_.replaceInput(reopened);
            runs_.follow(*project_);
            Q_EMIT changed();
        });
    });
}

SavedProject Document::snapshot() const
{
    SavedProject saved{*project_, runs_.selected() != nullptr && runs_.selected()->settings.hasCentres() &&
                                          project_->settings.hasCentres()
                                      ? runs_.selected()->settings
                                      : project_->settings};
    if (isInputCurrent()) {
        saved.searches = runs_.searchesInUse();
        // The runs that rest while the user selects or teaches must come back as they were.
        std::vector<Settings> resting = project_->keptRuns;
        Project clustering = *project_;
        clustering.setTeaching(false);
        resting.push_back(clustering.settings);
        for (const Settings& settings : resting) {
            if (const auto search = runs_.rememberedSearch(settings); search && !saved.searchFor(settings)) {
                saved.searches.push_back(search);
            }
        }
    }
    return saved;
}

bool Document::hasUnsavedWork() const
{
    if (input() == nullptr) {
        return false;
    }
    if (origin_.unsaved || project_->differsInWorkFrom(*saved_)) {
        return true;
    }
    if (origin_.file.empty()) {
        return false;
    }
    // Looking at another class or another photo is no change.
    Project asSaved = *project_;
    asSaved.selection = saved_->selection;
    // The bands of a recipe follow to each photo by themselves.
    const auto isReadAlike = [fixed = project_->settings.carriesOver()](const Shared<PhotoEntry>& first,
                                                                        const Shared<PhotoEntry>& second) {
        return first->photo.page == second->photo.page && first->photo.truths == second->photo.truths &&
               (fixed || first->photo.bands == second->photo.bands);
    };
    if (asSaved.otherPhotos != saved_->otherPhotos &&
        std::ranges::equal(photosOf(asSaved), photosOf(*saved_), isReadAlike)) {
        asSaved.subject = saved_->subject;
        asSaved.corrections = saved_->corrections;
        asSaved.objects = saved_->objects;
        asSaved.otherPhotos = saved_->otherPhotos;
        asSaved.photoIndex = saved_->photoIndex;
        asSaved.classes.grid = saved_->classes.grid;
    }
    return asSaved != *saved_;
}

void Document::markSaved(const Path& file)
{
    saved_ = project_;
    origin_ = {file};
    Q_EMIT changed();
}

void Document::run()
{
    restart(tr("run one algorithm"), false);
}

void Document::compare()
{
    restart(tr("compare the algorithms"), true);
}

void Document::restart(const QString& what, bool comparing)
{
    runs_.forgetLiveRunsNextTime();
    change(what, [&](Project& project) {
        project.lineup.comparing = comparing;
        project.lineup.dropped.clear();
        if (comparing) {
            project.setFixedCentres(false);
        }
    });
    follow();
}

void Document::cancel()
{
    loading_.cancel();
    preparing_.cancel();
    const auto settled = runs_.running() ? settled_ : nullptr;
    const auto before = project_;
    if (runs_.cancel() && settled) {
        change(tr("cancel the run"), [&](Project& project) {
            project.settings = settled->settings;
            project.otherMethods = settled->otherMethods;
            project.lineup = settled->lineup;
            project.objects = project.subject == settled->subject ? settled->objects : project.objects;
        });
    }
    // Another page, or other bands, of the same file were being read. Following would only begin that again.
    if (following_.busy() && project_ == before && !input()->file().empty() &&
        input()->file() == fileOf(project_->subject)) {
        change(tr("cancel the reading"), [&](Project& project) { project.subject = input()->subject(); });
    }
    if (project_ == before) {
        follow();
    }
}

} // namespace swarmseg
