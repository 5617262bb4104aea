#pragma once

#include "ui/commands/exporter.h"
#include "ui/document/editor.h"
#include "ui/document/view_state.h"

#include <QMainWindow>

class QStackedWidget;
class QTabBar;

namespace swarmseg {

class Banner;
class BatchPage;
class RecipeCommands;
class OpenCommands;
class SegmentPage;
class StudyPage;

/// Puts the pages, the menus and the document together.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow();
    ~MainWindow() override;

    void open(const QString& file);
    Document& document() { return document_; }
    /// Whether anything is being opened, computed or written.
    bool busy();

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    void addPages();
    void addCommands();
    void addEditing(QMenu& edit);
    void showPage();
    void showOpened();
    void showNotices();

    Document document_;
    Editor editor_;
    ViewState view_;
    Exporter exporter_;
    Banner* banner_;
    QStackedWidget* pages_;
    SegmentPage* segmentPage_;
    StudyPage* studyPage_;
    BatchPage* batchPage_;
    QTabBar* pageTabs_;
    RecipeCommands* recipes_;
    OpenCommands* opening_;
    QString notice_;
};

} // namespace swarmseg
