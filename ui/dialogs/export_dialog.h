#pragma once

#include "core/workflows/comparison/chart.h"
#include "core/workflows/exports/exports.h"
#include "ui/document/jobs.h"
#include "ui/widgets/deferred.h"

#include <QDialog>
#include <QResizeEvent>
#include <QWidget>

class QFormLayout;
class QLabel;
class QListWidget;
class QPushButton;

namespace swarmseg {

class PreviewArea;

/// How the user wants things exported.
struct ExportChoices {
    ParameterValues options = {};
    PlotLayout plots = {};
};

/// Lists all that can be exported, with a preview of the one that is chosen.
class ExportDialog : public QDialog {
    Q_OBJECT

public:
    /// Gives what an export would be made from. It is called on the window's thread.
    using MakeJob = std::function<ExportJob(const Export&, const ExportChoices&)>;

    ExportDialog(const Comparison& comparison, MakeJob makeJob, const Export& first, ExportChoices choices,
                 QWidget* parent);

    const Export& chosen() const { return *listed_.at(chosenRow_); }

    const ExportChoices& choices() const { return choices_; }

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void fillList(const Comparison& comparison, const Export& first);
    void showOptions();
    void showPlotOptions();
    void showChosen();

    MakeJob makeJob_;
    ExportChoices choices_;
    QFormLayout* form_;
    QListWidget* list_;
    PreviewArea* preview_;
    QLabel* purpose_;
    QLabel* facts_;
    QPushButton* export_;
    std::map<int, const Export*> listed_; ///< By row. The other rows are headings.
    int chosenRow_ = 0;
    Deferred showing_;
    Jobs previewing_;
};

} // namespace swarmseg
