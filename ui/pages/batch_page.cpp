#include "ui/pages/batch_page.h"

#include "core/io/recipe_file.h"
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

namespace swarmseg {

BatchPage::BatchPage(QWidget* parent)
    : QWidget(parent),
      labels_(new QCheckBox(tr("Write label pictures"))),
      progress_(new QProgressBar),
      status_(plainLabel()),
      table_(new GridView(tr("Areas"))),
      inspector_(new Inspector),
      showing_(200, [this] { showRows(); })
{
    auto* grid = new QGridLayout;
    photos_ =
        addPlace(*grid, "batch-photos", tr("Photos"), tr("A folder; the folders in it are searched too"));
    recipeFile_ = addPlace(*grid, "batch-recipe", tr("Recipe"),
                           tr("Name the classes of one photo on the Segment page, then File > Save Recipe"));
    output_ = addPlace(*grid, "batch-output", tr("Results"),
                       tr("A folder for areas.csv; \"results\" among the photos if empty"));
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
    layout->addLayout(results, 1);

    connect(table_, &GridView::rowsChosen, this, &BatchPage::showChosen);
    connect(table_, &GridView::doubleClicked, this, [this] {
        for (const int row : table_->selectedRows()) {
            Q_EMIT inspectAsked(recipe_, shown_[row]);
        }
    });
    connect(&running_, &Jobs::failed, this, &BatchPage::failed);
    connect(&running_, &Jobs::failed, status_, &QLabel::clear);
}

void BatchPage::suggest(const QString& recipe, const QString& photos)
{
    recipeFile_->setText(recipe);
    if (photos_->text().isEmpty()) {
        photos_->setText(photos);
    }
}

QLineEdit* BatchPage::addPlace(QGridLayout& grid, const QString& name, const QString& label,
                               const QString& placeholder)
{
    auto* field = new QLineEdit;
    field->setObjectName(name);
    field->setAccessibleName(label);
    field->setPlaceholderText(placeholder);
    auto* choose = new QPushButton(tr("Choose…"));
    connect(choose, &QPushButton::clicked, this, [=, this] {
        const auto use = [field](const QString& file) { field->setText(file); };
        field == recipeFile_ ? askToOpen(this, label, {recipeFilter()}, use) : askForFolder(this, label, use);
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
            start();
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

void BatchPage::start()
{
    if (photos_->text().isEmpty() || recipeFile_->text().isEmpty()) {
        Q_EMIT failed(tr("Choose a folder of photos and a recipe first."));
        return;
    }
    Q_EMIT started();
    rows_.clear();
    showRows();
    status_->clear();
    progress_->reset();
    const Path photos = toPath(photos_->text());
    const Path folder = output_->text().isEmpty() ? photos / "results" : toPath(output_->text());
    running_.replace(
        [=, this, file = toPath(recipeFile_->text()), labels = labels_->isChecked()](const Job& job) {
            const Recipe recipe = readRecipe(file);
            job.post([this, recipe] { recipe_ = recipe; });
            const auto onPhoto = [&](const PhotoAreas& photo, std::size_t done, std::size_t total) {
                job.post([=, this] {
                    add(photo);
                    progress_->setValue(static_cast<int>(100 * done / total));
                });
            };
            const std::vector<PhotoAreas> all =
                applyRecipe(recipe, {photos}, folder, {labels, true, job.cancel, onPhoto});
            const auto far =
                std::ranges::count_if(all, [&](const PhotoAreas& photo) { return photo.isFar(recipe); });
            const auto broken =
                std::ranges::count_if(all, [](const PhotoAreas& photo) { return !photo.failure.empty(); });
            job.post([=, this, count = std::ssize(all)] {
                showRows();
                status_->setText(tr("%1 measured, %2 flagged, %3 failed. The table is in %4")
                                     .arg(count - broken)
                                     .arg(far)
                                     .arg(broken)
                                     .arg(toQString(folder / "areas.csv")));
            });
        });
}

void BatchPage::add(const PhotoAreas& photo)
{
    GridModel::Row row{{.text = toQString(photo.file.lexically_proximate(toPath(photos_->text()))),
                        .picture = QImage::fromData(photo.thumbnail)}};
    const Legend legend = photo.legend(recipe_);
    const bool measured = photo.failure.empty();
    for (const ShownClass& shown : legend.classes) {
        if (!shown.style.leftOut) {
            row.push_back({measured ? shownPercent(legend.share(shown)) : "",
                           measured ? legend.share(shown) : -1,
                           measured ? tr("%L1 of the %L2 pixels that are not left out")
                                          .arg(shown.size)
                                          .arg(legend.keptSize())
                                    : ""});
        }
    }
    QStringList notes;
    notes << (measured ? "" : tr("⚠ Failed")) << (photo.isFar(recipe_) ? tr("⚠ Far colours") : "")
          << (photo.positionDropped ? tr("By colour alone") : "");
    notes.removeAll("");
    const QString why = photo.isFar(recipe_)
                            ? tr("Its colours lie far from every centre, so the recipe may not suit it. ")
                            : "";
    row.push_back({notes.join("; "),
                   {},
                   why + toQString(photo.positionDropped ? Recipe::positionNotice : photo.failure)});
    rows_[photo.file] = row;
    showing_.request();
}

void BatchPage::showRows()
{
    GridModel::Row header{{tr("Photo")}};
    for (std::size_t index = 0; index < recipe_.legend.classes.size(); ++index) {
        if (const ShownClass& shown = recipe_.legend.classes[index]; !shown.style.leftOut) {
            header.push_back({toQString(recipe_.legend.nameOf(static_cast<ClassId>(index + 1))), 0,
                              tr("Its share of the pixels that are not left out")});
        }
    }
    header.push_back({tr("Note")});
    std::vector<GridModel::Row> rows;
    shown_.clear();
    for (const auto& [file, row] : rows_) {
        shown_.push_back(file);
        rows.push_back(row);
    }
    table_->setCells(header, rows);
}

void BatchPage::showChosen(const std::vector<int>& rows)
{
    if (!rows.empty()) {
        inspector_->inspect(recipe_, shown_[rows.front()]);
    }
}

} // namespace swarmseg
