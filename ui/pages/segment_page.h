#pragma once

#include "ui/document/editor.h"
#include "ui/document/view_state.h"

#include <QSplitter>
#include <QWidget>

class QStackedWidget;

namespace swarmseg {

class AreaPanel;
class ClassPanel;
class Counter;
class CountPanel;
class ObjectList;
class ObjectPanel;
class PaneGrid;
class PhotoNavigator;
class PhotoStrip;
class PlotPanel;
class RunSummary;
class TeachPanel;
class Teacher;

/// The page for the open photo: the picture, and one panel beside it. The thumbnails come with a second
/// photo, and the large plots and the table with a second run.
class SegmentPage : public QWidget {
    Q_OBJECT

public:
    SegmentPage(Document& document, Editor& editor, PhotoNavigator& navigator, const Teacher& teacher,
                Counter& counter, ViewState& view, QWidget* parent = nullptr);

    PaneGrid& panes() { return *panes_; }
    ClassPanel& classes() { return *classes_; }
    AreaPanel& areas() { return *areas_; }
    ObjectPanel& objects() { return *objects_; }
    TeachPanel& teaching() { return *teaching_; }
    CountPanel& counting() { return *counting_; }
    PhotoStrip& photos() { return *photos_; }
    const PlotPanel& plots() const { return *plots_; }

    RunSummary& summary() { return *summary_; }

Q_SIGNALS:
    void studyAsked();

private:
    QWidget* makeSidePanel(Document& document);
    QWidget* makeResults(Document& document) const;
    void showWhatIsNeeded();

    Document& document_;
    const ViewState& view_;
    PaneGrid* panes_;
    PhotoStrip* photos_;
    PlotPanel* plots_;
    ClassPanel* classes_;
    AreaPanel* areas_;
    ObjectPanel* objects_;
    TeachPanel* teaching_;
    CountPanel* counting_;
    ObjectList* counted_;
    QWidget* settings_ = nullptr;
    RunSummary* summary_;
    QStackedWidget* below_; ///< The plots and the table, or the choice of k.
    QWidget* side_;
};

} // namespace swarmseg
