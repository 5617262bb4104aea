#include "ui/panels/band_panel.h"

#include "core/engine/features/pixel_sample.h"
#include "core/workflows/project/photo_input.h"
#include "ui/widgets/fold.h"
#include "ui/widgets/histogram_view.h"
#include "ui/widgets/number_field.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QFormLayout>
#include <QHBoxLayout>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QLocale>
#include <QSignalBlocker>
#include <QSizePolicy>
#include <QSpinBox>
#include <QStringList>
#include <QToolButton>
#include <QTreeWidget>
#include <QTreeWidgetItem>
#include <QVBoxLayout>
#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>
#include <variant>

namespace swarmseg {
namespace {

constexpr int clusterColumn = 1;
constexpr int showColumn = 2;

} // namespace

BandPanel::BandPanel(Document& document, QWidget* parent)
    : QWidget(parent),
      document_(document),
      editor_(document),
      pageRow_(new QWidget(this)),
      page_(new NumberField<QSpinBox>),
      list_(new QTreeWidget),
      histogram_(new HistogramView),
      low_(new NumberField<QLineEdit>),
      high_(new NumberField<QLineEdit>),
      hint_(hintLabel()),
      choices_(makeContent())
{
    page_->setObjectName("page-number");
    page_->setKeyboardTracking(false);
    auto* form = new QFormLayout(pageRow_);
    form->setContentsMargins({});
    form->addRow(tr("Page"), page_);
    auto* content = new QWidget;
    auto* inner = new QVBoxLayout(content);
    inner->setContentsMargins({});
    inner->addWidget(choices_);
    inner->addWidget(hint_);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});

    layout->addWidget(fold("bands", tr("Bands and range"), content));

    auto* heading = findChild<QToolButton*>("bands");
    connect(heading, &QToolButton::toggled, this, &BandPanel::refresh);
    connect(page_, &QSpinBox::valueChanged, this, [this](int number) {
        if (document_.project().photo() != nullptr) {
            editor_.turnToPage(number - 1);
        }
    });
    connect(&document_, &Document::changed, this, &BandPanel::refresh);
    connect(&document_, &Document::failed, this, &BandPanel::refresh);
    connect(&document_, &Document::opened, this, [this, heading] {
        heading->setChecked(photo() != nullptr && photo()->image().bands() != nullptr);
    });
    pageRow_->hide();
}

QWidget* BandPanel::makeContent()
{
    list_->setObjectName("band-list");
    list_->setAccessibleName(tr("Bands"));
    list_->setHeaderLabels({tr("Band"), tr("Cluster"), tr("Show")});
    list_->setRootIsDecorated(false);
    list_->header()->setStretchLastSection(false);
    list_->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    list_->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    list_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    // Queued: a refusal rebuilds the list, which must not happen while it handles the click.
    connect(list_, &QTreeWidget::itemChanged, this, &BandPanel::takeTicks, Qt::QueuedConnection);
    connect(list_, &QTreeWidget::currentItemChanged, this, &BandPanel::showRange);
    connect(histogram_, &HistogramView::rangeChosen, this, &BandPanel::takeRange);

    auto* ends = new QHBoxLayout;
    for (const auto& [field, name, help] : {std::tuple(low_, "range-low", tr("The value that is black")),
                                            {high_, "range-high", tr("The value that is white")}}) {
        field->setObjectName(name);
        field->setAccessibleName(help);
        field->setToolTip(help);
        connect(field, &QLineEdit::editingFinished, this, &BandPanel::takeTypedRange);
        ends->addWidget(field);
    }
    auto* reset = new QToolButton;
    reset->setObjectName("reset-bands");
    reset->setText(tr("Reset"));
    reset->setToolTip(plainToolTip(tr("Cluster all bands again, each in the range that suits it.")));
    connect(reset, &QToolButton::clicked, this,
            [this] { edit(tr("reset the bands"), [](BandMapping& mapping) { mapping = {}; }); });
    ends->addWidget(reset);

    auto* content = new QWidget;
    auto* layout = new QVBoxLayout(content);
    layout->setContentsMargins({});
    layout->addWidget(list_);
    layout->addWidget(histogram_);
    layout->addLayout(ends);
    return content;
}

const PhotoInput* BandPanel::photo() const
{
    return document_.isInputCurrent() ? document_.input()->asPhoto() : nullptr;
}

BandMapping BandPanel::mappingInUse() const
{
    return photo()->image().mappingOf(photo()->marked().bands);
}

std::vector<int> BandPanel::bandsOfRange() const
{
    const Bands* bands = photo()->image().bands();
    const int band = std::max(0, list_->indexOfTopLevelItem(list_->currentItem()));
    return band < 3 && (bands == nullptr || bands->layout == Bands::Layout::Srgb) ? std::vector{0, 1, 2}
                                                                                  : std::vector{band};
}

void BandPanel::edit(const QString& what, const std::function<void(BandMapping&)>& change)
{
    if (photo() == nullptr) {
        return;
    }
    editor_.editSubject(what, [change](Project& project) {
        const auto* before = std::get_if<BandMapping>(&project.photo()->bands);
        BandMapping mapping =
            before != nullptr ? BandMapping{before->clustered, before->shown, before->ranges} : BandMapping();
        change(mapping);
        project.setBands(mapping);
    });
}

void BandPanel::takeTicks()
{
    if (photo() == nullptr) {
        return;
    }
    const auto ticked = [this](int column) {
        std::vector<int> bands;
        for (int band = 0; band < list_->topLevelItemCount(); ++band) {
            bands.insert(bands.end(), list_->topLevelItem(band)->checkState(column) == Qt::Checked ? 1 : 0,
                         band);
        }
        return bands;
    };
    const BandMapping now = mappingInUse();
    const std::vector<int> clustered = ticked(clusterColumn);
    std::vector<int> shown = ticked(showColumn);
    if (clustered.empty() || shown.empty()) {
        Q_EMIT document_.failed(tr("At least one band must be clustered, and one shown."));
    } else if (!std::ranges::is_permutation(shown, now.shown)) {
        // A fourth becomes red, and the others move on. So one tick turns true colour into false colour.
        const std::ptrdiff_t placeOfNew = shown.size() > 3 ? -1 : 3;
        std::ranges::stable_sort(shown, {}, [&](int band) {
            const auto found = std::ranges::find(now.shown, band);
            return found != now.shown.end() ? found - now.shown.begin() : placeOfNew;
        });
        shown.resize(std::min<std::size_t>(shown.size(), 3));
        edit(tr("choose the bands to show"), [shown](BandMapping& mapping) { mapping.shown = shown; });
    } else {
        edit(tr("choose the bands to cluster"),
             [clustered](BandMapping& mapping) { mapping.clustered = clustered; });
    }
}

void BandPanel::takeRange(ValueRange range)
{
    if (photo() != nullptr) {
        edit(tr("change the range"), [range, bands = bandsOfRange()](BandMapping& mapping) {
            std::ranges::for_each(bands, [&](int band) { mapping.ranges[band] = range; });
        });
    }
}

void BandPanel::takeTypedRange()
{
    if (!low_->isModified() && !high_->isModified()) {
        return;
    }
    low_->setModified(false);
    high_->setModified(false);
    try {
        takeRange(parseRange(QString(low_->text() + ".." + high_->text())
                                 .remove(' ')
                                 .replace(QLocale().decimalPoint(), ".")
                                 .toStdString()));
    } catch (const InvalidSetting&) {
        Q_EMIT document_.failed(tr("A range needs two numbers, the first below the second."));
    }
}

void BandPanel::refresh()
{
    if (photo() == nullptr) {
        return;
    }
    const ImageFacts& facts = photo()->image().facts();
    const QSignalBlocker quietPage(page_);
    page_->setRange(1, facts.pageCount);
    page_->setSuffix(tr(" of %1").arg(facts.pageCount));
    page_->setValue(facts.page + 1);
    pageRow_->setVisible(facts.pageCount > 1);
    if (!findChild<QToolButton*>("bands")->isChecked()) {
        return;
    }

    const BandMapping mapping = mappingInUse();
    const QSignalBlocker quietList(list_);
    const int count = static_cast<int>(mapping.names.size());
    while (list_->topLevelItemCount() != count) {
        list_->topLevelItemCount() < count ? list_->addTopLevelItem(new QTreeWidgetItem)
                                           : delete list_->takeTopLevelItem(count);
    }
    const QStringList roles =
        mapping.shown.size() == 1 ? QStringList{""} : QStringList{tr("R"), tr("G"), tr("B")};
    for (int band = 0; band < count; ++band) {
        QTreeWidgetItem& row = *list_->topLevelItem(band);
        const auto place = std::ranges::find(mapping.shown, band);
        row.setText(0, toQString(mapping.names[band]));
        row.setCheckState(clusterColumn,
                          std::ranges::contains(mapping.clustered, band) ? Qt::Checked : Qt::Unchecked);
        row.setCheckState(showColumn, place != mapping.shown.end() ? Qt::Checked : Qt::Unchecked);
        row.setText(showColumn,
                    roles.value(place != mapping.shown.end() ? place - mapping.shown.begin() : -1));
    }
    if (list_->currentItem() == nullptr) {
        list_->setCurrentItem(list_->topLevelItem(0));
    }
    list_->setFixedHeight(list_->header()->sizeHint().height() +
                          std::min(count, 6) * list_->sizeHintForRow(0) + 2 * list_->frameWidth());
    list_->setVisible(count > 1);

    const bool isFixed = document_.project().settingsWithClasses().isFixed();
    choices_->setEnabled(!isFixed);
    hint_->setText(isFixed ? tr("The recipe or palette fixes these.")
                           : tr("The 8-bit picture is clustered. Reset goes back to the data."));
    hint_->setVisible(isFixed || (mapping.clustersPicture && photo()->image().bands() != nullptr));
    showRange();
}

void BandPanel::showRange()
{
    if (photo() == nullptr) {
        return;
    }

    const int band = std::max(0, list_->indexOfTopLevelItem(list_->currentItem()));
    const std::vector<PixelPlace> places = samplePlaces(photo()->photo(), 20'000);
    std::vector<double> values(places.size());
    std::ranges::transform(places, values.begin(), [&image = photo()->image(), band](PixelPlace place) {
        return image.at(band, place.x, place.y);
    });
    const ValueRange range = mappingInUse().ranges.at(band);
    histogram_->display(values, range);
    for (const auto& [field, value] : {std::pair(low_, range.low), {high_, range.high}}) {
        field->setText(QLocale(QLocale::C)
                           .toString(value, 'g', value == std::floor(value) ? 10 : 5)
                           .replace('.', QLocale().decimalPoint()));
        field->setCursorPosition(0);
    }
}

} // namespace swarmseg
