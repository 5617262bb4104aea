#include "ui/pages/study_page.h"

#include "core/engine/base/errors.h"
#include "core/engine/base/stopwatch.h"
#include "core/engine/base/text.h"
#include "core/workflows/project/project_file.h"
#include "core/workflows/study/study_folder.h"
#include "core/workflows/study/study_inputs.h"
#include "core/workflows/study/study_json.h"
#include "ui/panels/report_view.h"
#include "ui/panels/study_form.h"
#include "ui/plots/chart_view.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"

#include <QDesktopServices>
#include <QGridLayout>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QStackedWidget>
#include <QStandardPaths>

namespace swarmseg {

namespace {

Path newStudyFolder(const std::string& name)
{
    const Path studies =
        toPath(QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation)) / "SwarmSeg studies";
    Path folder = studies / name;
    std::error_code ignored;
    for (int number = 2; std::filesystem::exists(folder, ignored); ++number) {
        folder = studies / (name + " " + std::to_string(number));
    }
    return folder;
}

} // namespace

StudyPage::StudyPage(QWidget* parent)
    : QWidget(parent),
      form_(new StudyForm),
      report_(new ReportView),
      results_(new QStackedWidget),
      progress_(new QProgressBar),
      status_(plainLabel()),
      browse_(new QPushButton(tr("Open in Browser")))
{
    QLabel* hint = hintLabel();
    hint->setObjectName("study-hint");
    hint->setAlignment(Qt::AlignCenter);
    const auto showHint = [this, hint] {
        hint->setText(
            running_.busy()
                ? tr("The study is running.\nIts report will appear here.")
                : tr("One run proves nothing about a random search.\n\nAdd photos or tables, tick the "
                     "algorithms and press Start.\n"
                     "Each runs many times at the same budget, and tests tell which is really better."));
    };
    connect(&running_, &Jobs::busyChanged, hint, showHint);
    showHint();
    results_->addWidget(hint);
    results_->addWidget(report_);
    form_->setFixedWidth(fontMetrics().horizontalAdvance('0') * 42);
    auto* layout = new QGridLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(form_, 0, 0);
    layout->addWidget(results_, 0, 1);
    layout->addWidget(makeControls(), 1, 0, 1, 2);
    layout->setRowStretch(0, 1);
    connect(&running_, &Jobs::failed, this, &StudyPage::failed);
    connect(&running_, &Jobs::failed, status_, &QLabel::clear);
}

void StudyPage::suggestInput(const QString& file)
{
    if (!form_->hasInputs() && !file.isEmpty()) {
        form_->addInputs({file});
    }
}

QWidget* StudyPage::makeControls()
{
    auto* controls = new QWidget;
    auto* row = new QHBoxLayout(controls);
    const auto add = [&](const QString& name, const QString& text, bool whileRunning, const auto& command) {
        auto* button = new QPushButton(text);
        button->setObjectName(name);
        button->setEnabled(!whileRunning);
        connect(button, &QPushButton::clicked, this, command);
        connect(&running_, &Jobs::busyChanged, button,
                [=, this] { button->setEnabled(running_.busy() == whileRunning); });
        row->addWidget(button);
    };
    add("start-study", tr("Start…"), false, [this] { askAndStart(); });
    add("resume-study", tr("Resume or Open…"), false, [this] {
        askForFolder(this, tr("The folder of a study"), [this](const QString& folder) {
            start(folder, [](const Path& path) { return readStudy(path / "study.json"); });
        });
    });
    add("cancel-study", tr("Cancel"), true, [this] {
        running_.cancel();
        status_->setText(tr("Cancelled. The finished runs are kept in %1, to resume from.").arg(folder_));
    });
    status_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    progress_->setFixedWidth(220);
    progress_->setAccessibleName(tr("Progress of the study"));
    row->addWidget(progress_);
    row->addWidget(status_, 1);
    row->addWidget(browse_);
    progress_->hide();
    browse_->hide();
    connect(&running_, &Jobs::busyChanged, progress_, [this] { progress_->setVisible(running_.busy()); });
    connect(browse_, &QPushButton::clicked, this,
            [this] { QDesktopServices::openUrl(QUrl::fromLocalFile(folder_ + "/report.html")); });
    return controls;
}

void StudyPage::askAndStart()
{
    try {
        askForFolder(this, tr("A folder for the results"),
                     [this, study = form_->study(), truths = form_->truths()](const QString& folder) {
                         start(folder, [=](const Path& /*path*/) {
                             return withInputsListed(study, truths).completed();
                         });
                     });
    } catch (const InvalidSetting& invalid) {
        Q_EMIT failed(invalid.what());
    }
}

void StudyPage::studyComparison(const Project& project, const Comparison& comparison)
{
    if (running_.busy()) {
        Q_EMIT failed(tr("Another study is still running. Wait for it, or cancel it."));
        return;
    }
    const Path file = comparison.input->file();
    const Path folder = newStudyFolder(file.empty() ? "picture" : file.stem().string());
    // Areas, bands, truths and a pasted picture reach the study through a project.
    Subject subject = project.subject;
    const bool isPlainFile = !file.empty() && subject == subjectOf(*linksOf(subject).front());
    Study study{.inputs = {isPlainFile ? file : folder / "input.swarmseg"},
                .entrants = {},
                .ks = {project.settings.searchOrOrigin().kText()}};
    std::ranges::transform(project.liveRuns(), std::back_inserter(study.entrants), &Settings::searchOrOrigin);
    form_->display(study);
    start(toQString(folder), [=](const Path& path) {
        if (!isPlainFile) {
            createFolder(path);
            writeProject(study.inputs.front(), {{.subject = subject}});
        }
        return study.completed();
    });
}

void StudyPage::start(const QString& folder, const std::function<Study(const Path& folder)>& plan)
{
    Q_EMIT started();
    folder_ = folder;
    results_->setCurrentIndex(0);
    browse_->hide();
    progress_->reset();
    status_->setText(tr("Starting…"));
    running_.replace([this, plan, path = toPath(folder)](const Job& job) {
        Stopwatch sinceShown;
        const auto onProgress = [&](double fraction, const std::string& text) {
            if (sinceShown.milliseconds() > 100) {
                sinceShown = {};
                job.post([this, fraction, text] {
                    progress_->setValue(qRound(100 * fraction));
                    status_->setText(toQString(text));
                });
            }
        };
        const auto recordChart = [&](const Chart& chart) {
            return job.ask([chart] { return ChartView::record(chart.title, chart); });
        };
        job.post([this, report = runStudyIn(path, plan(path), recordChart, onProgress, job.cancel)] {
            report_->setReport(report);
            results_->setCurrentWidget(report_);
            status_->setText(tr("The report, the plots and runs.csv are in %1.").arg(folder_));
            browse_->show();
            if (!report.failures.empty()) {
                Q_EMIT failed(toQString(
                    join(std::span(report.failures).first(std::min<std::size_t>(report.failures.size(), 4)),
                         "\n")));
            }
        });
    });
}

} // namespace swarmseg
