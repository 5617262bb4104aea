#pragma once

#include "core/workflows/study/report.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QTabWidget;
class QTextBrowser;

namespace swarmseg {

/// A study's report, a section at a time: the verdict, the plots and the tables.
class ReportView : public QWidget {
    Q_OBJECT

public:
    explicit ReportView(QWidget* parent = nullptr);

    void setReport(Report report);

private:
    void showSection();

    Report report_;
    QComboBox* section_;
    QLabel* verdict_;
    QTabWidget* charts_;
    QTabWidget* tables_;
    QTextBrowser* methods_; ///< Shows in their place for the last entry.
};

} // namespace swarmseg
