#pragma once

#include "ui/commands/exporter.h"
#include "ui/document/editor.h"
#include "ui/document/recovery.h"
#include "ui/document/view_state.h"

#include <QMainWindow>
#include <QString>

class QStackedWidget;
class QTabBar;

namespace swarmseg {

class Banner;
class BatchPage;
class ProjectCommands;
class RecipeCommands;
class OpenCommands;
class SegmentPage;
class StudyPage;
class ToolBox;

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
    /// Whether anything is being opened, computed or written.
    bool busy();
    /// Whether the copy of the unsaved work is not up to date yet.
    bool isKeepingACopy() const { return recovery_.busy(); }

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    void addPages();
    void addCommands();
    void addEditing(QMenu& edit);
    void connectProject();
    void showPage();
    void showTitle();
    void showOpened();
    void showNotices();

    Document document_;
    Editor editor_;
    ViewState view_;
    Exporter exporter_;
    Recovery recovery_;
    Banner* banner_;
    Banner* question_;
    QStackedWidget* pages_;
    SegmentPage* segmentPage_;
    StudyPage* studyPage_;
    BatchPage* batchPage_;
    QTabBar* pageTabs_;
    ToolBox* tools_;
    ProjectCommands* projects_;
    RecipeCommands* recipes_;
    OpenCommands* opening_;
    QString notice_;
    bool mayClose_ = false;
};

} // namespace swarmseg
