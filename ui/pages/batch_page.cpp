#include "ui/pages/batch_page.h"

#include "core/engine/base/text.h"
#include "core/workflows/batch/batch_files.h"
#include "ui/canvas/inspector.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/grid_view.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QCheckBox>
#include <QGridLayout>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QProgressBar>
#include <QPushButton>
#include <algorithm>
#include <tuple>
#include <utility>

namespace swarmseg {

BatchPage::BatchPage(Document& document, QWidget* parent)
    : QWidget(parent),
      document_(document),
      labels_(new QCheckBox(tr("Write label pictures"))),
      progress_(new QProgressBar),
      status_(plainLabel()),
      table_(new GridView(tr("Areas"))),
      inspector_(new Inspector),
      outOfDate_(headingLabel(
          tr("The project has changed since this table was made. Press Start to measure again."))),
      showing_(200, [this] { showRows(); })
{
    auto* grid = new QGridLayout;
    photos_ = addPlace(*grid, "batch-photos", tr("Photos"));
    recipeFile_ = addPlace(*grid, "batch-recipe", tr("Recipe"));
    output_ = addPlace(*grid, "batch-output", tr("Results"));
    output_->setPlaceholderText(tr("A folder for areas.csv; \"results\" among the photos if empty"));
    addControls(*grid);

    table_->setObjectName("areas");
    table_->setIconSize({60, 40});
    table_->verticalHeader()->setDefaultSectionSize(44);
    table_->horizontalHeader()->setStretchLastSection(true);
    auto* results = new QHBoxLayout;
    results->addWidget(table_, 4);
    results->addWidget(inspector_, 3);
    auto* layout = new QVBoxLayout(this);
    layout->addLayout(grid);
    outOfDate_->setObjectName("batch-out-of-date");
    layout->addWidget(outOfDate_);
    layout->addLayout(results, 1);

    connect(table_, &GridView::rowsChosen, this, [this](const std::vector<int>& rows) {
        if (!rows.empty()) {
            inspector_->inspect(given_, shown_[rows.front()]);
        }
    });
    connect(table_, &GridView::doubleClicked, this, [this] {
        for (const int row : table_->selectedRows()) {
            Q_EMIT editAsked(*projectOfBatch(given_, shown_[row]).project.photo(), given_.recipe);
        }
    });
    connect(&running_, &Jobs::failed, this, &BatchPage::failed);
    connect(&running_, &Jobs::failed, status_, &QLabel::clear);
    connect(labels_, &QCheckBox::clicked, this, &BatchPage::takePlan);
    connect(&document_, &Document::changed, this, &BatchPage::showPlan);
    connect(&document_, &Document::opened, this, [this] {
        if (document_.project().batch != measuredWith_.batch && !running_.busy()) {
            clearRows();
        }
    });
    showPlan();
}

void BatchPage::showPlan()
{
    const Project& project = document_.project();
    const Path folder = project.photo() != nullptr ? fileOf(project.subject).parent_path() : Path();
    photos_->setPlaceholderText(folder.empty() ? tr("A folder; the folders in it are searched too")
                                               : tr("%1, and the folders in it").arg(toQString(folder)));
    recipeFile_->setPlaceholderText(
        project.photo() != nullptr
            ? tr("The classes on the Segment page, unless you choose a recipe or a project")
            : tr("A recipe or a project; or name the classes of one photo on the Segment page"));
    outOfDate_->setVisible(isOutOfDate());
    if (std::exchange(shownPlan_, project.batch) !=
        project.batch) { // Or it would wipe out what is being typed.
        photos_->setText(toQString(project.batch.photos));
        recipeFile_->setText(toQString(project.batch.recipe));
        output_->setText(toQString(project.batch.results));
        labels_->setChecked(project.batch.labels);
    }
}

bool BatchPage::isOutOfDate() const
{
    const Project& now = document_.project();
    const Project& then = measuredWith_;
    const auto ownRecipeOf = [](const Project& project) {
        return std::tie(project.subject, project.settings, project.classes, project.scale);
    };
    return (!rows_.empty() || running_.busy()) &&
           (now.batch != then.batch || (now.batch.recipe.empty() && ownRecipeOf(now) != ownRecipeOf(then)));
}

void BatchPage::clearRows()
{
    rows_.clear();
    skippedRows_.clear();
    showRows();
    inspector_->clear();
    status_->clear();
    outOfDate_->hide();
}

void BatchPage::takePlan()
{
    const BatchPlan typed{toPath(photos_->text()), toPath(recipeFile_->text()), toPath(output_->text()),
                          labels_->isChecked()};
    shownPlan_ = typed;
    document_.change(tr("change the batch"), [&](Project& project) { project.batch = typed; }, "batch");
}

QLineEdit* BatchPage::addPlace(QGridLayout& grid, const QString& name, const QString& label)
{
    auto* field = new QLineEdit;
    field->setObjectName(name);
    field->setAccessibleName(label);
    connect(field, &QLineEdit::textEdited, this, &BatchPage::takePlan);
    auto* choose = new QPushButton(tr("Choose…"));
    connect(choose, &QPushButton::clicked, this, [=, this] {
        const auto use = [this, field](const QString& file) {
            field->setText(file);
            takePlan();
        };
        field == recipeFile_ ? askToOpen(this, label, {recipeOrProjectFilter()}, use)
                             : askForFolder(this, label, use);
    });
    const int row = grid.rowCount();
    grid.addWidget(plainLabel(label), row, 0);
    grid.addWidget(field, row, 1);
    grid.addWidget(choose, row, 2);
    return field;
}

void BatchPage::addControls(QGridLayout& grid)
{
    auto* button = new QPushButton(tr("Start"));
    button->setObjectName("start-batch");
    connect(button, &QPushButton::clicked, this, [this] {
        if (!running_.busy()) {
            startPlan();
            return;
        }
        running_.cancel();
        status_->setText(tr("Cancelled. Start goes on from here."));
    });
    connect(&running_, &Jobs::busyChanged, button, [=, this] {
        button->setText(running_.busy() ? tr("Cancel") : tr("Start"));
        progress_->setVisible(running_.busy());
    });
    progress_->setFixedWidth(220);
    progress_->setAccessibleName(tr("Progress of the batch"));
    status_->setObjectName("batch-status");
    status_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* row = new QHBoxLayout;
    for (QWidget* widget : std::initializer_list<QWidget*>{button, labels_, progress_, status_}) {
        row->addWidget(widget, widget == status_ ? 1 : 0);
    }
    grid.addLayout(row, grid.rowCount(), 1, 1, 2);
    progress_->hide();
}

void BatchPage::startPlan()
{
    if (const Project& project = document_.project();
        photos_->text().isEmpty() && project.photo() != nullptr) {
        photos_->setText(toQString(fileOf(project.subject).parent_path()));
    }
    takePlan();
    const Project& project = document_.project();
    if (project.batch.photos.empty() || (project.batch.recipe.empty() && project.photo() == nullptr)) {
        Q_EMIT failed(tr("Choose a folder of photos and a recipe first."));
    } else if (project.batch.recipe.empty()) {
        Q_EMIT ownRecipeAsked();
    } else {
        start([file = project.batch.recipe](const std::stop_token& cancel) {
            return readRecipeOrProject(file, cancel);
        });
    }
}

void BatchPage::start(const std::function<GivenRecipe(const std::stop_token&)>& read, bool replace)
{
    Q_EMIT started();
    clearRows();
    measuredWith_ = document_.project();
    progress_->reset();
    const BatchPlan plan = document_.project().batch;
    const Path folder = plan.results.empty() ? plan.photos / "results" : plan.results;
    running_.replace([=, this](const Job& job) {
        const GivenRecipe given = read(job.cancel);
        job.post([this, given] { given_ = given; });
        const auto onPhoto = [&](const PhotoAreas& photo, std::size_t done, std::size_t total) {
            job.post([=, this] {
                add(photo, plan.photos);
                progress_->setValue(static_cast<int>(100 * done / total));
            });
        };
        try {
            const BatchResult result =
                applyRecipe(given, {plan.photos}, folder, {plan.labels, true, replace, job.cancel, onPhoto});
            job.post([=, this] { showOutcome(result, plan.photos, folder); });
        } catch (const OtherResults& other) {
            job.post([=, this, cause = toQString(other.what())] {
                Q_EMIT replaceAsked(tr("%1 Replace it all the same, or choose another folder.").arg(cause),
                                    [=, this] { start(read, true); });
            });
        }
    });
}

void BatchPage::showOutcome(const BatchResult& result, const Path& photos, const Path& folder)
{
    for (const SkippedFile& skipped : result.skipped) {
        GridModel::Row row(given_.recipe.legend().counted().size() + 2, {"", -1});
        row.front() = {toQString(escapedText(skipped.file.lexically_proximate(photos).native()))};
        row.back() = {tr("Skipped: %1").arg(toQString(skipped.why()))};
        skippedRows_.emplace_back(skipped.file, row);
    }
    showRows();
    const auto far = std::ranges::count_if(
        result.photos, [](const PhotoAreas& photo) { return photo.isFar || photo.hasDoubtfulScale; });
    const auto broken =
        std::ranges::count_if(result.photos, [](const PhotoAreas& photo) { return !photo.failure.empty(); });
    status_->setText(tr("%1 measured, %2 flagged, %3 failed, %4 skipped. The table is in %5")
                         .arg(std::ssize(result.photos) - broken)
                         .arg(far)
                         .arg(broken)
                         .arg(result.skipped.size())
                         .arg(toQString(folder / areasName)) +
                     (given_.notice.empty() ? "" : ". " + toQString(given_.notice)));
}

void BatchPage::add(const PhotoAreas& photo, const Path& folder)
{
    GridModel::Row row{{.text = toQString(escapedText(photo.file.lexically_proximate(folder).native())),
                        .picture = QImage::fromData(photo.thumbnail)}};
    const bool measured = photo.failure.empty();
    const Legend legend = measured ? photo.legend : given_.recipe.legend();
    for (const ShownClass& shown : legend.classes) {
        if (!shown.style.leftOut) {
            row.push_back({measured ? shownPercent(legend.share(shown)) : "",
                           measured ? legend.share(shown) : -1,
                           measured ? tr("%L1 of the %L2 pixels that are not left out")
                                          .arg(shown.size)
                                          .arg(legend.countedSize())
                                    : ""});
        }
    }
    QStringList notes;
    notes << (measured ? "" : tr("⚠ Failed: %1").arg(toQString(photo.failure).section("\": ", -1)))
          << (photo.isFar ? tr("⚠ Far colours") : "") << (photo.positionDropped ? tr("By colour alone") : "");
    notes << (legend.areas.empty() ? "" : tr("Within its areas"));
    notes << (photo.hasDoubtfulScale ? tr("⚠ Scale") : "")
          << (photo.hasUnreadPages ? tr("Page %1 of several").arg(given_.page + 1) : "");
    notes.removeAll("");
    const QString why =
        photo.isFar ? tr("Its colours lie far from every centre, so the recipe may not suit it. ") : "";
    row.push_back(
        {notes.join("; "),
         {},
         why + toQString(joinSentences(
                   {photo.positionDropped ? positionDroppedNotice : photo.failure, photo.notice}))});
    rows_[photo.file] = row;
    showing_.request();
}

void BatchPage::showRows()
{
    GridModel::Row header{{tr("Photo")}};
    for (const ShownClass& shown :
         rows_.empty() ? std::vector<ShownClass>() : given_.recipe.legend().counted()) {
        header.push_back({toQString(shown.name()), 0, tr("Its share of the pixels that are not left out")});
    }
    header.push_back({"  " + tr("Note")}); // Apart from the heading before it, which stands to the right.
    std::vector<GridModel::Row> rows;
    shown_.clear();
    const auto append = [&](const auto& entry) {
        shown_.push_back(entry.first);
        rows.push_back(entry.second);
    };
    std::ranges::for_each(rows_, append);
    std::ranges::for_each(skippedRows_, append);
    table_->setCells(header, rows);
}

} // namespace swarmseg
