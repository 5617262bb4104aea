#pragma once

#include "core/workflows/comparison/comparison.h"
#include "core/workflows/study/study.h"
#include "ui/document/jobs.h"

#include <QWidget>

class QLabel;
class QProgressBar;
class QPushButton;
class QStackedWidget;

namespace swarmseg {

class ReportView;
class StudyForm;

/// Sets up a study, runs it into a folder, and shows its report.
class StudyPage : public QWidget {
    Q_OBJECT

public:
    explicit StudyPage(QWidget* parent = nullptr);

    /// Takes `file` as the input, unless there are some already.
    void suggestInput(const QString& file);
    /// Starts a study of those runs at once, in a new folder among the user's documents.
    void studyComparison(const Project& project, const Comparison& comparison);
    Jobs& jobs() { return running_; }

Q_SIGNALS:
    void failed(const QString& message);
    void started();

private:
    QWidget* makeControls();
    void askAndStart();
    /// `plan` is called on another thread.
    void start(const QString& folder, const std::function<Study(const Path& folder)>& plan);

    StudyForm* form_;
    ReportView* report_;
    QStackedWidget* results_;
    QProgressBar* progress_;
    QLabel* status_;
    QPushButton* browse_;
    QString folder_;
    Jobs running_;
};

} // namespace swarmseg
