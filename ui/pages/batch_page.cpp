#include "ui/pages/batch_page.h"

#include "core/engine/base/stopwatch.h"
#include "core/workflows/batch/batch_files.h"
#include "core/workflows/project/project_photos.h"
#include "ui/pages/examples.h"
#include "ui/panels/batch_form.h"
#include "ui/panels/batch_results.h"
#include "ui/widgets/fold.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QStackedWidget>

namespace swarmseg {
namespace {

/// All that decides the rows of a project's own classes, apart from its photos and their marks.
auto meaningOf(const Project& project)
{
    std::map<ClassId, LastingClass> classes = project.classes.lasting;
    const Settings settings = project.settingsWithClasses();
    if (settings.find<RegionOptions>() == nullptr) { // Painting with a cluster makes it last, and no more.
        std::erase_if(classes, [](const auto& entry) { return entry.second.isLikePlain(); });
    }
    const bool searches = settings.find<Clusters>() != nullptr;
    const int page = project.photo() != nullptr ? project.photo()->page : 0;
    return std::tuple(settings, classes, project.scale, page, searches ? project.subject : Subject());
}

QString outcomeOf(const BatchResult& result, const Path& table, const std::string& notice)
{
    const auto broken =
        std::ranges::count_if(result.photos, [](const PhotoAreas& photo) { return !photo.failure.empty(); });
    return BatchPage::tr("%L1 measured, %L2 flagged, %L3 failed, %L4 skipped. The table is in %5")
               .arg(std::ssize(result.photos) - broken)
               .arg(std::ranges::count_if(result.photos, &PhotoAreas::isDoubtful) - broken)
               .arg(broken)
               .arg(result.skipped.size())
               .arg(toQString(table)) +
           (notice.empty() ? "" : ". " + toQString(notice));
}

} // namespace

BatchPage::BatchPage(Document& document, QWidget* parent)
    : QWidget(parent),
      document_(document),
      start_(new QPushButton),
      progress_(new QProgressBar),
      plan_(plainLabel()),
      status_(plainLabel()),
      outOfDate_(headingLabel(
          tr("The project has changed since this table was made. Press Start to measure again."))),
      stack_(new QStackedWidget),
      results_(new BatchResults)
{
    QLabel* hint = hintLabel(
        tr("A batch measures the same classes on many photos.\n\nOpen a folder, name or teach its classes on "
           "the Segment page, and press Start here.\n"
           "Double-click a result to correct that photo."));
    hint->setAlignment(Qt::AlignCenter);
    stack_->addWidget(hint);
    stack_->addWidget(results_);
    status_->setObjectName("batch-status");
    outOfDate_->setObjectName("batch-out-of-date");
    auto* foot = new QHBoxLayout;
    foot->addWidget(outOfDate_);
    foot->addWidget(status_, 1);
    status_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    outOfDate_->setMinimumWidth(1);
    auto* layout = new QVBoxLayout(this);
    layout->addLayout(makeControls());
    layout->addWidget(
        fold("batch-options", tr("Other photos, recipe or results folder"), new BatchForm(document_)));
    layout->addWidget(stack_, 1);
    layout->addLayout(foot);

    connect(results_, &BatchResults::photoActivated, this, [this](const Path& file) {
        if (measuredWith_.batch.recipe.empty() && document_.project().photo() != nullptr) {
            Q_EMIT photoAsked(file);
        } else {
            Q_EMIT projectAsked(file, results_->given());
        }
    });
    connect(&running_, &Jobs::failed, this, &BatchPage::failed);
    connect(&running_, &Jobs::failed, status_, &QLabel::clear);
    connect(&running_, &Jobs::busyChanged, this, &BatchPage::refresh);
    connect(&document_, &Document::changed, this, &BatchPage::refresh);
    connect(&document_, &Document::changed, this, [this] {
        if (isVisible()) {
            followMarks();
        }
    });
    connect(&document_, &Document::openedWithRecipe, this, [this] { measuredWith_ = document_.project(); });
    connect(&document_, &Document::opened, this, [this] {
        const BatchPlan& plan = document_.project().batch;
        if ((plan.photos.empty() || plan.photos != measuredWith_.batch.photos) && !running_.busy()) {
            results_->reset({});
            status_->clear();
        }
    });
    refresh();
}

QLayout* BatchPage::makeControls()
{
    start_->setObjectName("start-batch");
    start_->setFont(headingFont());
    connect(start_, &QPushButton::clicked, this, [this] {
        if (!running_.busy()) {
            startPlan();
            return;
        }
        running_.cancel();
        status_->setText(tr("Cancelled. Start goes on from here."));
    });
    plan_->setObjectName("batch-plan");
    plan_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    progress_->setFixedWidth(220);
    progress_->setAccessibleName(tr("Progress of the batch"));
    auto* row = new QHBoxLayout;
    row->addWidget(start_);
    row->addWidget(plan_, 1);
    row->addWidget(progress_);
    return row;
}

void BatchPage::refresh()
{
    const Project& project = document_.project();
    const Path folder = project.batch.photos.empty() && photoCount(project) == 1
                            ? fileOf(project.subject).parent_path()
                            : project.batch.photos;
    const QString photos = folder.empty() ? tr("the %L1 photos of the project").arg(photoCount(project))
                                          : tr("the photos in %1").arg(toQString(folder));
    const QString unless = project.lastUsed<Teaching>() != nullptr && !paintedClasses(project).empty()
                               ? tr("the clusters on the Segment page, not the taught classes")
                               : tr("the classes on the Segment page");
    const QString own = project.isTeaching() ? tr("the taught classes") : unless;
    const QString classes = project.batch.recipe.empty() ? own : toQString(project.batch.recipe.filename());
    const QString counting =
        project.countPlanOfBatch() ? " " + tr("It also counts objects, into objects.csv.") : QString();
    const QString plan = project.countsWhatStandsOut()
                             ? tr("Counts what stands out in %1, into objects.csv.").arg(photos)
                             : tr("Measures %1, with %2.").arg(photos, classes) + counting;
    plan_->setText(folder.empty() && photoCount(project) < 2 ? tr("There are no photos to measure yet.")
                                                             : plan);
    start_->setText(running_.busy() ? tr("Cancel") : tr("Start"));
    progress_->setVisible(running_.busy());
    wasCurrent_ = std::exchange(isCurrent_, !isOutOfDate());
    outOfDate_->setVisible(!isCurrent_ && !running_.busy());
    stack_->setCurrentIndex(running_.busy() || !results_->isEmpty() ? 1 : 0);
}

bool BatchPage::isOutOfDate() const
{
    const Project& now = document_.project();
    const Project& then = measuredWith_;
    if (results_->isEmpty()) {
        return false;
    }
    return now.batch != then.batch || now.countPlanOfBatch() != then.countPlanOfBatch() ||
           (now.batch.photos.empty() && !haveSamePhotos(now, then)) ||
           (now.batch.recipe.empty() && meaningOf(now) != meaningOf(then));
}

void BatchPage::noteRecipeTaken()
{
    if (wasCurrent_) {
        measuredWith_.settings = document_.project().settings;
        measuredWith_.classes = document_.project().classes;
        refresh();
    }
}

void BatchPage::showEvent(QShowEvent* /*event*/)
{
    followMarks();
}

void BatchPage::followMarks()
{
    const Project& project = document_.project();
    if (results_->isEmpty() || project.photo() == nullptr || !project.batch.recipe.empty() || isOutOfDate()) {
        return;
    }
    GivenRecipe given = results_->given();
    given.takeMarksOf(project);
    if (given.marked != results_->given().marked) {
        run([given](const std::stop_token& /*cancel*/) { return given; }, Mode::Updating);
    }
}

void BatchPage::end()
{
    mode_ == Mode::Updating ? running_.wait() : running_.cancel();
}

void BatchPage::startPlan()
{
    if (const Project& project = document_.project();
        project.batch.photos.empty() && photoCount(project) == 1 && isSample(fileOf(project.subject))) {
        Q_EMIT failed(tr(
            "This photo is a sample. Drop a folder of your own photos on the window, or choose one above."));
        return;
    }
    if (const Project& project = document_.project();
        project.batch.photos.empty() && photoCount(project) == 1) {
        document_.change(
            tr("change the batch"),
            [](Project& edited) { edited.batch.photos = fileOf(edited.subject).parent_path(); }, "batch");
    }
    const Project& project = document_.project();
    if (inputsOfBatch(project).empty() || (project.batch.recipe.empty() && project.photo() == nullptr)) {
        Q_EMIT failed(tr("A batch needs photos and classes. Open a folder of photos, or choose a folder and "
                         "a recipe above."));
    } else if (project.batch.recipe.empty()) {
        Q_EMIT ownRecipeAsked();
    } else {
        run([project](const std::stop_token& cancel) { return readRecipeOfBatch(project, cancel); },
            Mode::Anew);
    }
}

void BatchPage::start(const Recipe& recipe)
{
    // More strokes make another recipe, but the table that is shown is the one to bring up to date.
    const Project& now = document_.project();
    const bool taughtOn = !results_->isEmpty() && now.settings.find<Teaching>() != nullptr &&
                          measuredWith_.settings.find<Teaching>() != nullptr &&
                          now.batch == measuredWith_.batch;
    run(
        [recipe, project = now](const std::stop_token& /*cancel*/) {
            GivenRecipe given{recipe};
            given.takeMarksOf(project);
            return given;
        },
        taughtOn ? Mode::Replacing : Mode::Anew);
}

void BatchPage::run(const ReadRecipe& read, Mode mode)
{
    mode_ = mode;
    if (mode != Mode::Updating) {
        Q_EMIT started();
    }
    progress_->reset();
    status_->clear();
    running_.replace([=, this, project = document_.project()](const Job& job) {
        const std::vector<Path> inputs = inputsOfBatch(project);
        const Path photos = project.batch.photos.empty() ? commonFolder(inputs) : project.batch.photos;
        const Path folder = project.batch.results.empty() ? photos / "results" : project.batch.results;
        const GivenRecipe given = read(job.cancel);
        Stopwatch sinceShown;
        const auto onPhoto = [&](const PhotoAreas& photo, std::size_t done, std::size_t total) {
            if (done == 1) { // Until now the batch could be refused, and the old table would stand.
                job.post([=, this] {
                    mode == Mode::Updating ? results_->takeMarks(given) : results_->reset(given);
                    measuredWith_ = project;
                    refresh();
                });
            }
            job.post([this, row = rowOfPhoto(photo, given, photos)] { results_->add(row); });
            if (sinceShown.milliseconds() > 100) { // The bar paints itself at once, each time.
                sinceShown = {};
                job.post([=, this] { progress_->setValue(static_cast<int>(100 * done / total)); });
            }
        };
        try {
            const BatchResult result = applyRecipe(
                given, inputs, folder, {project.batch.labels, mode == Mode::Replacing, job.cancel, onPhoto});
            for (const SkippedFile& skipped : result.skipped) {
                job.post([this, row = rowOfSkipped(skipped, given, photos)] { results_->add(row); });
            }
            job.post([this, text = outcomeOf(result, folder / areasName, given.notice)] {
                results_->showRows();
                status_->setText(text);
            });
        } catch (const OtherResults& other) {
            job.post([=, this, cause = toQString(other.what())] {
                Q_EMIT replaceAsked(tr("%1 Replace it all the same, or choose another folder.").arg(cause),
                                    [=, this] { run(read, Mode::Replacing); });
            });
        }
    });
}

} // namespace swarmseg
