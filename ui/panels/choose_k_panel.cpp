#include "ui/panels/choose_k_panel.h"

#include "core/formats/images/pictures.h"
#include "core/workflows/comparison/charts.h"
#include "ui/plots/chart_view.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QLabel>
#include <QListWidget>
#include <QScrollBar>
#include <QVBoxLayout>
#include <string>

namespace swarmseg {
namespace {

constexpr QSize stripPicture(96, 64);

} // namespace

ChooseKPanel::ChooseKPanel(Document& document, QWidget* parent)
    : QWidget(parent),
      document_(document),
      errors_(new ChartView),
      scores_(new ChartView),
      reason_(plainLabel()),
      strip_(new QListWidget)
{
    strip_->setObjectName("k-strip");
    strip_->setAccessibleName(tr("The picture for each k"));
    strip_->setViewMode(QListView::IconMode);
    strip_->setMovement(QListView::Static);
    strip_->setWrapping(false);
    strip_->setFrameShape(QFrame::NoFrame);
    strip_->setIconSize(stripPicture);
    strip_->setGridSize(stripPicture + QSize(10, fontMetrics().height() + 8));
    strip_->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    strip_->setHorizontalScrollMode(QListView::ScrollPerPixel);
    strip_->setFixedHeight(strip_->gridSize().height() + strip_->horizontalScrollBar()->sizeHint().height() +
                           2);
    reason_->setWordWrap(true);
    reason_->setContentsMargins(12, 0, 12, 0);

    auto* above = new QHBoxLayout;
    above->addWidget(reason_, 1);
    for (ChartView* view : {errors_, scores_}) {
        above->addWidget(view, 2);
        view->enableScrubbing();
        connect(view, &ChartView::scrubbed, this,
                [this](std::size_t /*series*/, std::size_t point) { take(point); });
    }
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(above, 1);
    layout->addWidget(strip_);
    setAutoFillBackground(true);
    setBackgroundRole(QPalette::Base);

    connect(strip_, &QListWidget::itemSelectionChanged, this, [this] { take(strip_->currentRow()); });
    connect(&document_, &Document::opened, this, [this] {
        swept_.reset();
        sweptData_.reset();
    });
    connect(&document_, &Document::changed, this, &ChooseKPanel::refresh);
    connect(&sweeping_, &Jobs::failed, reason_, &QLabel::setText);
}

void ChooseKPanel::showEvent(QShowEvent* /*event*/)
{
    refresh();
}

void ChooseKPanel::refresh()
{
    if (!isVisible() || document_.input() == nullptr) {
        return;
    }
    // With the default algorithm, which shows what each k can reach. A click keeps the range that was swept.
    const Clusters& now = document_.project().settings.searchOrOrigin();
    const Clusters range = now.maxK ? now : swept_.value_or(Clusters().withAutomaticK());
    const Clusters wanted{.k = range.k, .features = now.features, .seed = now.seed, .maxK = range.maxK};
    const bool sameData =
        std::exchange(sweptData_, document_.runs().comparison().input) == document_.runs().comparison().input;
    if (std::exchange(swept_, wanted) == wanted && sameData) {
        markCurrent();
        return;
    }
    display({.candidates = {}, .reason = tr("Trying each k…").toStdString()});
    sweeping_.replace([this, wanted, input = document_.runs().comparison().input,
                       ratio = devicePixelRatioF()](const Job& job) {
        const KChoice choice = sweepK(*input->pointsFor(wanted), wanted, {job.cancel});
        job.post([this, choice] { display(choice); });
        int row = 0;
        for (const KChoice::Candidate& candidate : choice.candidates) {
            QImage image = toThumbnail(
                {input->illustration(), input->preview(input->featuresFor(wanted), candidate.centres)},
                stripPicture * ratio, job.cancel);
            image.setDevicePixelRatio(ratio);
            job.post([this, at = row++, image] {
                QIcon icon(QPixmap::fromImage(image));
                icon.addPixmap(QPixmap::fromImage(image), QIcon::Selected);
                strip_->item(at)->setIcon(icon);
            });
        }
    });
}

void ChooseKPanel::display(const KChoice& choice)
{
    choice_ = choice;
    reason_->setText(toQString(choice.reason));
    errors_->setChart(sweepChart(choice, "MSE", &KChoice::Candidate::mse));
    scores_->setChart(sweepChart(choice, "CH score", &KChoice::Candidate::score));
    const QSignalBlocker quiet(strip_);
    strip_->clear();
    for (const KChoice::Candidate& candidate : choice.candidates) {
        auto* item = new QListWidgetItem(
            (candidate.k == choice.suggested ? tr("★ k = %1") : tr("k = %1")).arg(candidate.k), strip_);
        item->setSizeHint(strip_->gridSize());
        item->setToolTip(tr("Explains about %1 of the variation").arg(shownPercent(candidate.explained)));
    }
    markCurrent();
}

void ChooseKPanel::markCurrent()
{
    const Clusters& now = document_.project().settings.searchOrOrigin();
    const auto found = std::ranges::find(choice_.candidates, now.k, &KChoice::Candidate::k);
    const QSignalBlocker quiet(strip_);
    strip_->setCurrentRow(now.maxK || found == choice_.candidates.end()
                              ? -1
                              : static_cast<int>(found - choice_.candidates.begin()));
}

void ChooseKPanel::take(std::size_t index)
{
    if (index < choice_.candidates.size()) {
        document_.change(
            tr("choose k"),
            [&](Project& project) {
                if (auto* search = project.settings.find<Clusters>()) {
                    search->setK(std::to_string(choice_.candidates[index].k));
                }
            },
            "k");
    }
}

} // namespace swarmseg
