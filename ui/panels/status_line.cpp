#include "ui/panels/status_line.h"

#include "core/workflows/project/photo_input.h"
#include "core/workflows/project/project_photos.h"
#include "core/workflows/project/table_input.h"
#include "ui/canvas/pane_grid.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/text.h"

#include <QLabel>
#include <QProgressBar>
#include <QStringList>

#include <cmath>

namespace swarmseg {
namespace {

/// Empty between the dots of a table.
QString describePlace(const Input& input, QPoint at)
{
    const TableInput* table = input.asTable();
    if (table == nullptr) {
        const Photo& photo = *input.illustration();
        QStringList values;
        for (int band = 0; photo.bands() != nullptr && band < photo.bands()->bands->count(); ++band) {
            const double value = photo.bands()->bands->at(band, at.x(), at.y());
            values << (std::isfinite(value) ? shown(value, value == std::floor(value) ? 1 : 5)
                                            : StatusLine::tr("no data"));
        }
        return StatusLine::tr("x %1, y %2    %3")
            .arg(at.x())
            .arg(at.y())
            .arg(values.empty() ? toQString(toHex(photo.colors().row(at.y())[at.x()])) : values.join("  "));
    }
    const int dot = table->scatter().dots->row(at.y())[at.x()];
    if (dot == 0) {
        return {};
    }
    const int row = table->scatter().rowOfDot[dot - 1];
    const Table& rows = table->data().table();
    return StatusLine::tr("row %1    %2")
        .arg(rows.rowInFile(row) + 1)
        .arg(rows.classes.empty() ? "" : toQString(rows.classNames[rows.classes[row]]));
}

QString describeClass(const Contender& contender, QPoint at)
{
    if (!contender.run || !contender.classes) {
        return {};
    }
    const Legend& legend = contender.legend;
    const ClassId id = contender.classes->at(at.x(), at.y());
    const QString inNone =
        contender.settings.selectsObjects() ? StatusLine::tr("not selected") : StatusLine::tr("in no class");
    return legend.find(id) == nullptr
               ? inNone
               : StatusLine::tr("%1 (%2)").arg(toQString(legend.find(id)->name()),
                                               shownPercent(legend.share(*legend.find(id))));
}

} // namespace

StatusLine::StatusLine(const Document& document, PaneGrid& panes, const Activities& activities,
                       QAction* cancel, QWidget* parent)
    : QStatusBar(parent),
      document_(document),
      panes_(panes),
      activities_(activities),
      photo_(plainLabel()),
      hint_(plainLabel()),
      pixel_(plainLabel()),
      activity_(plainLabel()),
      progress_(new QProgressBar),
      cancel_(buttonFor(cancel))
{
    setSizeGripEnabled(false);
    setMinimumHeight(cancel_->sizeHint().height() + 6); // So that the panes do not jump when it appears.
    photo_->setContentsMargins(18, 0, 6, 0);
    pixel_->setObjectName("pixel");
    pixel_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    progress_->setFixedSize(160, fontMetrics().height());
    progress_->setTextVisible(false);
    progress_->setAccessibleName(tr("Progress"));
    cancel_->setAutoRaise(false);
    hint_->setObjectName("hint");
    hint_->setContentsMargins(6, 0, 18, 0);
    hint_->setMinimumWidth(1); // A long one must not widen the window.
    pixel_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    pixel_->setForegroundRole(QPalette::PlaceholderText);
    addWidget(hint_);
    addWidget(pixel_, 1);
    addPermanentWidget(photo_);
    for (QWidget* widget : std::initializer_list<QWidget*>{activity_, progress_, cancel_}) {
        addPermanentWidget(widget);
        widget->hide();
    }

    patience_.setSingleShot(true);
    patience_.setInterval(150);
    connect(&patience_, &QTimer::timeout, this, [this] {
        progress_->show();
        showProgress();
    });
    connect(&activities_, &Activities::changed, this, &StatusLine::showProgress);
    connect(&document_.runs(), &RunList::changed, this, &StatusLine::showPixel);
    connect(&panes_, &PaneGrid::arranged, this, &StatusLine::showPhoto);
    connect(&document_, &Document::changed, this, &StatusLine::showPhoto);
    connect(&panes_.camera(), &Camera::moved, this, &StatusLine::showPhoto);
    connect(&panes_.camera(), &Camera::cursorMoved, this, &StatusLine::showPixel);
    connect(&panes_, &PaneGrid::hovered, this, [this](std::size_t index) {
        hoveredRun_ = index;
        clearMessage();
        showPixel();
    });
}

void StatusLine::showHint(const QString& text)
{
    hint_->setText(text);
}

void StatusLine::showPhoto()
{
    if (const Input* input = document_.input()) {
        const Photo& photo = *input->illustration();
        const TableInput* table = input->asTable();
        const QString extent = table != nullptr ? tr("%L1 rows × %2 columns")
                                                      .arg(table->data().size())
                                                      .arg(table->data().table().dimensions())
                                                : tr("%1 × %2").arg(photo.width()).arg(photo.height());
        const Project& project = document_.project();
        const QString place =
            photoCount(project) > 1
                ? tr("photo %L1 of %L2    ").arg(project.photoIndex + 1).arg(photoCount(project))
                : QString();
        photo_->setText(place + tr("%1    zoom %2%").arg(extent, shown(100 * panes_.scale(), 2)));
    }
}

void StatusLine::showPixel()
{
    const auto at = panes_.camera().cursor();
    const Comparison& comparison = document_.runs().comparison();
    QString text = at ? describePlace(*comparison.input, *at) : QString();
    const Count* count = document_.runs().shownCount();
    if (const auto number = at && count != nullptr ? count->objects->numberAt(at->x(), at->y()) : 0;
        number != 0) {
        text += "    " + tr("object %L1").arg(number);
    } else if (at && !text.isEmpty() && hoveredRun_ < comparison.contenders.size() &&
               !comparison.countsWhatStandsOut()) {
        text += "    " + describeClass(comparison.contenders[hoveredRun_], *at);
    }
    pixel_->setText(text);
}

void StatusLine::showProgress()
{
    const Activity* activity = activities_.current();
    if (activity == nullptr) {
        patience_.stop();
        progress_->hide();
    } else if (progress_->isHidden() && !patience_.isActive()) {
        patience_.start();
    }
    activity_->setVisible(!progress_->isHidden());
    cancel_->setVisible(!progress_->isHidden());
    if (activity != nullptr) {
        const std::optional<double> fraction = activity->progress();
        activity_->setText(activity->text);
        progress_->setMaximum(fraction ? 1000 : 0);
        progress_->setValue(qRound(1000 * fraction.value_or(0)));
    }
}

} // namespace swarmseg
