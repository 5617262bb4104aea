#include "ui/main_window.h"

#include "ui/commands/class_commands.h"
#include "ui/commands/export_commands.h"
#include "ui/commands/open_commands.h"
#include "ui/commands/recipe_commands.h"
#include "ui/commands/run_commands.h"
#include "ui/commands/truth_commands.h"
#include "ui/commands/view_commands.h"
#include "ui/document/preferences.h"
#include "ui/pages/batch_page.h"
#include "ui/pages/segment_page.h"
#include "ui/pages/study_page.h"
#include "ui/pages/welcome_page.h"
#include "ui/panels/status_line.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/text.h"

#include <QCloseEvent>
#include <QMenuBar>
#include <QMessageBox>
#include <QStackedWidget>
#include <QTabBar>
#include <QToolBar>
#include <QVBoxLayout>

namespace swarmseg {

MainWindow::MainWindow()
    : editor_(document_),
      exporter_(this),
      banner_(new Banner),
      pages_(new QStackedWidget),
      segmentPage_(new SegmentPage(document_, view_)),
      studyPage_(new StudyPage),
      batchPage_(new BatchPage),
      pageTabs_(new QTabBar),
      recipes_(new RecipeCommands(document_, editor_, this)),
      opening_(new OpenCommands(document_, std::bind_front(&RecipeCommands::whenSafe, recipes_), this))
{
    setWindowIcon(applicationIcon());
    setContextMenuPolicy(Qt::NoContextMenu);
    addPages();
    addCommands();
    restorePreferences(*this, document_);

    connect(&document_, &Document::opened, this, &MainWindow::showOpened);
    connect(&document_.runs(), &RunList::changed, this, &MainWindow::showNotices);
    connect(&document_, &Document::failed, banner_, &Banner::showFailure);
    connect(&exporter_.jobs(), &Jobs::failed, banner_, &Banner::showFailure);
    connect(&exporter_, &Exporter::done, this,
            [this](const QString& message) { statusBar()->showMessage(message, 8000); });
}

MainWindow::~MainWindow()
{
    // Qt would destroy the children after the members that they refer to.
    qDeleteAll(findChildren<QDialog*>(Qt::FindDirectChildrenOnly));
    delete statusBar();
    delete takeCentralWidget();
}

void MainWindow::open(const QString& file)
{
    opening_->open(file);
}

bool MainWindow::busy()
{
    return document_.loading() || document_.runs().busy() || exporter_.jobs().busy() ||
           studyPage_->jobs().busy() || batchPage_->jobs().busy() || editor_.busy();
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    if (editor_.hasUnsavedEdits()) {
        event->ignore();
        recipes_->whenSafe([this] {
            editor_.history().setClean();
            close();
        });
        return;
    }
    batchPage_->jobs().cancel();
    savePreferences(*this, document_);
    document_.cancel();
    studyPage_->jobs().cancel();
}

void MainWindow::addPages()
{
    auto* welcome = new WelcomePage(opening_->openAction());
    connect(welcome, &WelcomePage::sampleChosen, this, &MainWindow::open);
    pages_->addWidget(welcome);
    pages_->addWidget(segmentPage_);
    pages_->addWidget(batchPage_);
    pages_->addWidget(studyPage_);
    pageTabs_->setObjectName("pages");
    pageTabs_->setDrawBase(false);
    pageTabs_->addTab(tr("&Segment"));
    pageTabs_->addTab(tr("&Batch"));
    pageTabs_->addTab(tr("S&tudy"));
    menuBar()->setCornerWidget(pageTabs_, Qt::TopRightCorner);
    connect(pageTabs_, &QTabBar::currentChanged, this, &MainWindow::showPage);
    connect(batchPage_, &BatchPage::failed, banner_, &Banner::showFailure);
    connect(batchPage_, &BatchPage::started, banner_, &QWidget::hide);
    connect(batchPage_, &BatchPage::inspectAsked, this, [this](const Recipe& recipe, const Path& photo) {
        recipes_->whenSafe([=, this] { editor_.useRecipe([recipe] { return recipe; }, photo); });
    });
    connect(studyPage_, &StudyPage::failed, banner_, &Banner::showFailure);
    connect(studyPage_, &StudyPage::started, banner_, &QWidget::hide);
    setCentralWidget(new QWidget);
    auto* layout = new QVBoxLayout(centralWidget());
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(banner_);
    layout->addWidget(pages_, 1);
}

void MainWindow::addCommands()
{
    QToolBar* bar = addToolBar(tr("Commands"));
    bar->setMovable(false);
    bar->setIconSize(QSize(1, 1) * (fontMetrics().height() + 4));
    bar->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);

    QMenu* file = menuBar()->addMenu(tr("&File"));
    opening_->addTo(*file);
    bar->addAction(opening_->openAction());
    auto* exports = new QMenu(tr("&Export"), this);
    exports->setIcon(themedIcon("export"));
    auto* exporting = new ExportCommands(document_, view_, segmentPage_->plots(), exporter_, this);
    exporting->addExportsTo(*exports);
    file->addSeparator();
    recipes_->addTo(*file);
    (new TruthCommands(document_.runs(), this))->addTo(*file);
    file->addMenu(exports);
    file->addSeparator();
    file->addAction(makeAction(this, "quit", Icon::No, tr("&Quit"), tr("Ctrl+Q"), [this] { close(); }));

    QMenu* edit = menuBar()->addMenu(tr("&Edit"));
    addEditing(*edit);
    exporting->addCopiesTo(*edit);
    edit->addSeparator();
    edit->addAction(opening_->pasteAction());

    auto* running = new RunCommands(document_, exporter_.jobs(), this);
    running->addTo(*menuBar()->addMenu(tr("&Run")), *bar);
    bar->addAction(exports->menuAction());
    qobject_cast<QToolButton*>(bar->widgetForAction(exports->menuAction()))
        ->setPopupMode(QToolButton::InstantPopup);
    auto* gap = new QWidget;
    gap->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    bar->addWidget(gap);
    (new ViewCommands(document_.runs(), view_, segmentPage_->panes(), this))
        ->addTo(*menuBar()->addMenu(tr("&View")), *bar);

    menuBar()->addMenu(tr("&Help"))->addAction(tr("&About SwarmSeg"), this, [this] {
        QMessageBox::about(
            this, tr("About SwarmSeg"),
            tr("<h3>SwarmSeg %1</h3><p>Segments photos by clustering their pixels, and shows which "
               "optimizer does that best.</p><p>Free software under the GNU GPL, version 3 or later. "
               "The credits of the sample photos are in CREDITS.md beside them.</p>")
                .arg(SWARMSEG_VERSION));
    });
    setStatusBar(new StatusLine(document_, segmentPage_->panes(), exporter_.jobs(), running->cancelAction()));
}

void MainWindow::addEditing(QMenu& edit)
{
    QAction* undo = editor_.history().createUndoAction(this, tr("&Undo"));
    QAction* redo = editor_.history().createRedoAction(this, tr("&Redo"));
    undo->setObjectName("undo");
    redo->setObjectName("redo");
    undo->setShortcuts(QKeySequence::Undo);
    redo->setShortcuts(QKeySequence::Redo);
    edit.addActions({undo, redo});
    edit.addSeparator();
    auto* classes = new ClassCommands(document_, editor_, view_, *segmentPage_, this);
    classes->addTo(*menuBar()->addMenu(tr("&Classes")));
    connect(classes, &ClassCommands::hint, banner_, &Banner::showNotice);
    connect(&editor_, &Editor::failed, banner_, &Banner::showFailure);
    connect(recipes_, &RecipeCommands::saved, this, [this](const QString& file) {
        batchPage_->suggest(file, toQString(document_.data()->file().parent_path()));
        statusBar()->showMessage(tr("Saved %1. The Batch page applies it to a folder.").arg(file), 8000);
    });
}

void MainWindow::showPage()
{
    const Dataset* dataset = document_.data();
    const int tab = pageTabs_->currentIndex();
    pages_->setCurrentIndex(tab == 0 && dataset == nullptr ? 0 : tab + 1);
    if (pages_->currentWidget() == studyPage_) {
        studyPage_->suggestInput(dataset != nullptr ? toQString(dataset->file()) : QString());
    }
    if (tab > 0) {
        banner_->showNotice({});
    }
    findChild<QToolBar*>()->setVisible(tab == 0);
    statusBar()->setVisible(tab == 0);
}

void MainWindow::showOpened()
{
    const Path& file = document_.data()->file();
    setWindowTitle(file.empty() ? tr("Pasted picture") : toQString(file.filename()));
    pageTabs_->setCurrentIndex(0);
    showPage();
    view_.update([](ViewState::Values& values) { values.options.chosen.clear(); });
    banner_->hide();
    notice_.clear();
    showNotices();
}

void MainWindow::showNotices()
{
    const Contender* selected = document_.runs().selected();
    if (selected != nullptr && !selected->run) {
        return;
    }
    const QString notice =
        toQString(document_.data()->notice() + " " + (selected != nullptr ? selected->run->notice : ""))
            .trimmed();
    if (std::exchange(notice_, notice) != notice) {
        banner_->showNotice(notice);
    }
}

} // namespace swarmseg
