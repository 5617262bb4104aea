#include "ui/panels/batch_results.h"

#include "core/engine/base/text.h"
#include "core/engine/classes/contrasting_colors.h"
#include "core/formats/images/pictures.h"
#include "ui/canvas/inspector.h"
#include "ui/widgets/grid_view.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"
#include "ui/widgets/thumbnail_view.h"

#include <QAbstractItemView>
#include <QComboBox>
#include <QHeaderView>
#include <QItemSelectionModel>
#include <QLabel>
#include <QTabWidget>
#include <QVBoxLayout>

namespace swarmseg {
namespace {

constexpr std::array sheetViews{View::Overlay, View::Outlines, View::MeanColor};

/// In each of `sheetViews`.
std::vector<QImage> drawForSheet(const SavedProject& project, const std::vector<Color>& overlayColors,
                                 QSize box, const std::stop_token& cancel)
{
    const Comparison result = reopen(project, cancel);
    const auto count = result.countPlan ? result.count(cancel) : nullptr;
    std::vector<QImage> pictures;
    for (const View view : sheetViews) {
        Scene scene = result.scene(0, {view});
        if (view == View::Overlay && scene.classes) {
            scene.classes = scene.classes->recolored(overlayColors); // The same on every photo.
        }
        pictures.push_back(toThumbnail(count ? Comparison::withObjects(scene, *count) : scene, box, cancel));
    }
    return pictures;
}

} // namespace

BatchResults::BatchResults(QWidget* parent)
    : QSplitter(parent),
      table_(new GridView(tr("Areas"))),
      note_(hintLabel()),
      sheet_(makeSheet()),
      inspector_(new Inspector),
      pictures_(new QTabWidget),
      showing_(200, [this] { showRows(); })
{
    setObjectName("sheet-and-table");
    table_->setObjectName("areas");
    table_->horizontalHeader()->setStretchLastSection(true);
    auto* views = new QComboBox;
    views->setObjectName("sheet-view");
    views->setAccessibleName(tr("What the contact sheet shows"));
    views->addItems({tr("Overlay"), tr("Outlines"), tr("Mean colour")});
    connect(views, &QComboBox::currentIndexChanged, sheet_, &ThumbnailView::showVariant);
    pictures_->setObjectName("batch-pictures");
    pictures_->setDocumentMode(true);
    pictures_->addTab(sheet_, tr("Contact sheet"));
    pictures_->addTab(inspector_, tr("One photo"));
    pictures_->setCornerWidget(views);
    addWidget(pictures_);
    auto* tableAndNote = new QWidget;
    auto* column = new QVBoxLayout(tableAndNote);
    column->setContentsMargins({});
    column->addWidget(table_, 1);
    column->addWidget(note_);
    addWidget(tableAndNote);
    setChildrenCollapsible(false);
    setSizes({560, 790});

    connect(pictures_, &QTabWidget::currentChanged, this, [this, views] {
        views->setEnabled(pictures_->currentWidget() == sheet_);
        inspect();
    });
    connect(table_, &GridView::rowsChosen, this, &BatchResults::inspect);
    for (const QAbstractItemView* view : std::initializer_list<QAbstractItemView*>{table_, sheet_}) {
        connect(view, &QAbstractItemView::activated, this, [this](const QModelIndex& index) {
            if (rowOf(index).standing != BatchRow::Standing::Skipped) {
                Q_EMIT photoActivated(Path(rowOf(index).file));
            }
        });
    }
    connect(table_->selectionModel(), &QItemSelectionModel::currentRowChanged, sheet_,
            [this](const QModelIndex& current) { sheet_->scrollTo(current.siblingAtColumn(0)); });
}

ThumbnailView* BatchResults::makeSheet()
{
    const auto keyOf = [this](const QModelIndex& index) {
        return rowOf(index).standing == BatchRow::Standing::Skipped ? QString()
                                                                    : toQString(rowOf(index).file);
    };
    const auto drawingOf = [this](const QModelIndex& index) -> ThumbnailView::Draw {
        return std::bind_front(drawForSheet, projectOfBatch(given_, rowOf(index).file),
                               contrastingColors(given_.recipe.legend()));
    };
    auto* sheet = new ThumbnailView({keyOf, drawingOf}, {164, 116});
    sheet->setObjectName("contact-sheet");
    sheet->setAccessibleName(tr("Contact sheet"));
    sheet->setWrapping(true);
    sheet->setSelectionBehavior(QAbstractItemView::SelectRows);
    sheet->setModel(table_->model());
    sheet->setSelectionModel(table_->selectionModel());
    return sheet;
}

const BatchRow& BatchResults::rowOf(const QModelIndex& index) const
{
    return *shown_[table_->givenRowOf(index)];
}

void BatchResults::reset(const GivenRecipe& given)
{
    table_->setCells({}, {});
    shown_.clear();
    rows_.clear();
    takeMarks(given);
}

void BatchResults::takeMarks(const GivenRecipe& given)
{
    given_ = given;
    sheet_->forgetPictures();
    inspect();
}

void BatchResults::add(const BatchRow& row)
{
    rows_.insert_or_assign(naturalSortKey(row.file.native()), row);
    showing_.request();
}

void BatchResults::showRows()
{
    if (rows_.empty()) {
        return;
    }
    const std::vector<int> selected = table_->selectedRows();
    const BatchRow* chosen = selected.empty() ? nullptr : shown_[selected.front()];
    shown_.clear();
    std::ranges::transform(rows_, std::back_inserter(shown_),
                           [](const auto& entry) { return &entry.second; });
    std::ranges::stable_sort(shown_, {}, &BatchRow::standing);
    std::vector<GridModel::Row> cells(shown_.size());
    std::ranges::transform(shown_, cells.begin(), &BatchRow::cells);
    table_->setCells(batchHeader(given_), std::move(cells));
    if (chosen != nullptr) {
        table_->selectRows({static_cast<int>(std::ranges::find(shown_, chosen) - shown_.begin())});
    }
}

void BatchResults::inspect()
{
    const std::vector<int> selected = table_->selectedRows();
    note_->setText(selected.empty() ? tr("Double-click a photo to correct it.")
                                    : shown_[selected.front()]->cells.back().help);
    if (selected.empty() || pictures_->currentWidget() != inspector_) {
        inspector_->clear();
    } else {
        inspector_->inspect(given_, shown_[selected.front()]->file);
    }
}

} // namespace swarmseg
