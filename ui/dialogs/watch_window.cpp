#include "ui/dialogs/watch_window.h"

#include "core/engine/base/stopwatch.h"
#include "ui/dialogs/screening_view.h"
#include "ui/widgets/actions.h"

#include <QComboBox>
#include <QProgressBar>
#include <QPushButton>
#include <QSlider>
#include <QVBoxLayout>

namespace swarmseg {
namespace {

constexpr int sliderSteps = 10'000;
constexpr double playMilliseconds = 15'000; ///< For the whole search, at the usual speed.

} // namespace

WatchWindow::WatchWindow(const RunList& runs, QWidget* parent)
    : QDialog(parent, Qt::Window),
      runs_(runs),
      view_(new ScreeningView),
      controls_(new QWidget),
      play_(makeAction(this, "play", Icon::No, {}, Qt::Key_Space, [this] { setPlaying(!isPlaying()); })),
      slider_(new QSlider(Qt::Horizontal)),
      speed_(new QComboBox),
      progress_(new QProgressBar)
{
    setWindowTitle(tr("Watch the Search"));
    setAttribute(Qt::WA_DeleteOnClose);
    controls_->setLayout(makeControls());
    progress_->setAccessibleName(tr("Progress of the recording"));
    progress_->hide();
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(view_, 1);
    layout->addWidget(progress_);
    layout->addWidget(controls_);
    // A single search leaves the main window's settings and its status line in sight.
    resize(runs.size() > 1 ? parent->size() - QSize(40, 90) : parent->size() * 0.7);
    move(parent->geometry().topLeft() + QPoint(20, 10));

    frames_.setTimerType(Qt::PreciseTimer);
    frames_.setInterval(16);
    frames_.callOnTimeout(this, &WatchWindow::advance);
    connect(&runs_, &RunList::changed, this, &WatchWindow::followRuns);
    connect(&recording_, &Jobs::failed, view_, &ScreeningView::displayMessage);
    connect(&recording_, &Jobs::busyChanged, this, [this] { progress_->setVisible(isRecording()); });
    followRuns();
}

QLayout* WatchWindow::makeControls()
{
    auto* row = new QHBoxLayout;
    for (QAction* action :
         {makeAction(this, "step-back", Icon::Yes, tr("Step Back"), Qt::Key_Left, [this] { step(-1); }),
          play_, makeAction(this, "step-forward", Icon::Yes, tr("Step Forward"), Qt::Key_Right, [this] {
              step(1);
          })}) {
        QToolButton* button = buttonFor(explained(action, action->text()));
        button->setFocusPolicy(Qt::NoFocus); // Each has a key.
        button->setAccessibleName(action == play_ ? tr("Play or pause") : action->text());
        row->addWidget(button);
    }
    slider_->setObjectName("evaluation");
    slider_->setAccessibleName(tr("Evaluation"));
    slider_->setRange(0, sliderSteps);
    slider_->setSingleStep(sliderSteps / 100);
    slider_->setPageStep(sliderSteps / 10);
    connect(slider_, &QSlider::sliderPressed, this, [this] { setPlaying(false); });
    connect(slider_, &QSlider::valueChanged, this, [this](int value) {
        setPlaying(false);
        view_->setPosition(view_->screening()->length() * value / sliderSteps);
    });
    speed_->setAccessibleName(tr("Speed"));
    for (const double speed : {0.25, 0.5, 1.0, 2.0, 4.0}) {
        speed_->addItem(tr("%L1 × speed").arg(speed), speed);
    }
    speed_->setCurrentIndex(speed_->findData(1.0));
    auto* exporting = new QPushButton(tr("&Export…"));
    exporting->setObjectName("export-watched");
    exporting->setAutoDefault(false);
    connect(exporting, &QPushButton::clicked, this, [this] {
        setPlaying(false);
        Q_EMIT exportAsked();
    });
    row->addWidget(slider_, 1);
    row->addWidget(speed_);
    row->addWidget(exporting);
    return row;
}

void WatchWindow::followRuns()
{
    const Comparison& comparison = runs_.comparison();
    const RunList::Searches searches = comparison.isFinished() ? runs_.searchesInUse() : RunList::Searches();
    if (!searches.empty() && searches == recorded_) {
        return;
    }
    recorded_ = searches;
    recording_.cancel();
    setPlaying(false);
    setControlsEnabled(false);
    if (searches.empty() || !hasSearches(comparison)) {
        view_->displayMessage(
            comparison.isFinished()
                ? tr("There is no search to watch. Choose Clusters or Regions in the main window.")
                : tr("Waiting for the runs to finish…"));
        return;
    }
    view_->displayMessage(tr("Recording the search…"));
    progress_->reset();
    recording_.replace([this, comparison](const Job& job) {
        Stopwatch sinceShown;
        const auto showProgress = [&](double share) {
            if (sinceShown.milliseconds() > 50) {
                sinceShown = {};
                job.post([this, share] { progress_->setValue(qRound(100 * share)); });
            }
        };
        job.post([this, screening = std::make_shared<const Screening>(
                            screeningOf(comparison, job.cancel, showProgress))] {
            view_->display(screening);
            setControlsEnabled(true);
            slider_->setFocus();
            moveTo(0);
            setPlaying(true);
        });
    });
}

void WatchWindow::setControlsEnabled(bool enabled)
{
    controls_->setEnabled(enabled);
    for (QAction* action : findChildren<QAction*>(Qt::FindDirectChildrenOnly)) {
        action->setEnabled(enabled);
    }
}

void WatchWindow::setPlaying(bool playing)
{
    playing ? frames_.start() : frames_.stop();
    play_->setText(playing ? tr("Pause") : tr("Play"));
    play_->setIcon(themedIcon(playing ? "pause" : "run"));
    explained(play_, play_->text());
    sinceFrame_.start();
    if (playing && view_->position() >= view_->screening()->length()) {
        moveTo(0);
    }
}

void WatchWindow::advance()
{
    const double length = view_->screening()->length();
    const double share =
        static_cast<double>(sinceFrame_.restart()) * speed_->currentData().toDouble() / playMilliseconds;
    moveTo(std::min(length, view_->position() + share * length));
    if (view_->position() >= length) {
        setPlaying(false);
    }
}

void WatchWindow::step(int direction)
{
    setPlaying(false);
    moveTo(view_->screening()->step(view_->position(), direction));
}

void WatchWindow::moveTo(double evaluations)
{
    view_->setPosition(evaluations);
    const QSignalBlocker quiet(slider_);
    slider_->setValue(qRound(sliderSteps * evaluations / view_->screening()->length()));
}

} // namespace swarmseg
