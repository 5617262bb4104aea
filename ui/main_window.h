#pragma once

#include "ui/commands/exporter.h"
#include "ui/document/activities.h"
#include "ui/document/counter.h"
#include "ui/document/editor.h"
#include "ui/document/object_preview.h"
#include "ui/document/photo_navigator.h"
#include "ui/document/recovery.h"
#include "ui/document/teacher.h"
#include "ui/document/view_state.h"
#include "ui/messages.h"

#include <QCloseEvent>
#include <QKeyEvent>
#include <QMainWindow>
#include <QMenu>

class QStackedWidget;
class QTabBar;
class QToolBar;

namespace swarmseg {

class BatchPage;
class ExportCommands;
class OpenCommands;
class ProjectCommands;
class RecipeCommands;
class SegmentPage;
class StudyPage;
class ToolBox;
class WelcomePage;

/// Puts the pages, the menus and the document together.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow();
    ~MainWindow() override;

    void open(const QString& file);
    /// Asks about the work that a program which was killed left behind, if there is any.
    void offerRecovery();

    Document& document() { return document_; }
    PhotoNavigator& navigator() { return navigator_; }
    /// Whether anything is being opened, computed or written.
    bool busy();
    /// Whether the copy of the unsaved work is not up to date yet.
    bool isKeepingACopy() const { return recovery_.busy(); }

protected:
    void closeEvent(QCloseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void addPages();
    QMenu& addSegmentMenu(const QString& title);
    void addFileMenu();
    void addEditingMenus();
    void addRunAndViewMenus();
    void listActivities();
    void connectProject();
    void connectPhotos();
    void connectBatch();
    void showPage();
    void showTitle();
    void showOpened();
    void showSkipped(const std::vector<SkippedFile>& skipped);

    Document document_;
    Editor editor_;
    PhotoNavigator navigator_;
    ViewState view_;
    ObjectPreview preview_;
    Teacher teacher_;
    Counter counter_;
    Exporter exporter_;
    Recovery recovery_;
    Messages messages_;
    Activities activities_;
    QStackedWidget* pages_;
    SegmentPage* segmentPage_;
    StudyPage* studyPage_;
    BatchPage* batchPage_;
    QTabBar* pageTabs_;
    QToolBar* commandBar_;
    QToolBar* toolStrip_;
    ToolBox* tools_;
    ProjectCommands* projects_;
    RecipeCommands* recipes_;
    OpenCommands* opening_;
    ExportCommands* exporting_;
    WelcomePage* welcomePage_;
    QList<QMenu*> segmentMenus_; ///< They and their keys rest while another page shows.
    bool mayClose_ = false;
};

} // namespace swarmseg
