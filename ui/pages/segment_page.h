#pragma once

#include "ui/document/document.h"
#include "ui/document/view_state.h"

#include <QSplitter>

namespace swarmseg {

class ClassPanel;
class PaneGrid;
class PlotPanel;

/// The page for one photo: settings, panes, classes, plots and the table of runs.
class SegmentPage : public QSplitter {
    Q_OBJECT

public:
    SegmentPage(Document& document, ViewState& view, QWidget* parent = nullptr);

    PaneGrid& panes() { return *panes_; }
    ClassPanel& classes() { return *classes_; }
    const PlotPanel& plots() const { return *plots_; }

private:
    static QWidget* makeResults(RunList& runs);

    PaneGrid* panes_;
    PlotPanel* plots_;
    ClassPanel* classes_;
};

} // namespace swarmseg
