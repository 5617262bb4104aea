#pragma once

#include "ui/document/document.h"
#include "ui/document/editor.h"
#include "ui/document/view_state.h"

#include <QSplitter>

namespace swarmseg {

class AreaPanel;
class ClassPanel;
class PaneGrid;
class PlotPanel;

/// The page for one photo: settings, panes, classes, plots and the table of runs.
class SegmentPage : public QSplitter {
    Q_OBJECT

public:
    SegmentPage(Document& document, Editor& editor, ViewState& view, QWidget* parent = nullptr);

    PaneGrid& panes() { return *panes_; }
    ClassPanel& classes() { return *classes_; }
    AreaPanel& areas() { return *areas_; }
    const PlotPanel& plots() const { return *plots_; }

private:
    static QWidget* makeResults(RunList& runs);

    PaneGrid* panes_;
    PlotPanel* plots_;
    ClassPanel* classes_;
    AreaPanel* areas_;
};

} // namespace swarmseg
