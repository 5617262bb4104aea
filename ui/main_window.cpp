#include "ui/main_window.h"

#include "ui/canvas/pane_grid.h"
#include "ui/commands/area_commands.h"
#include "ui/commands/class_commands.h"
#include "ui/commands/export_commands.h"
#include "ui/commands/open_commands.h"
#include "ui/commands/project_commands.h"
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
#include "ui/tools/tool_box.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/text.h"

#include <QCloseEvent>
#include <QMenuBar>
#include <QMessageBox>
#include <QStackedWidget>
#include <QTabBar>
#include <QToolBar>
#include <QUndoStack>
#include <QVBoxLayout>
#include <QWidget>
#include <filesystem>
#include <functional>
#include <stop_token>

namespace swarmseg {

namespace {

constexpr int segmentTab = 0;
constexpr int batchTab = 1;
constexpr int messageMilliseconds = 8000;

} // namespace

MainWindow::MainWindow()
    : editor_(document_),
      exporter_(this),
      recovery_(document_),
      banner_(new Banner),
      question_(new Banner),
      pages_(new QStackedWidget),
      segmentPage_(new SegmentPage(document_, editor_, view_)),
      studyPage_(new StudyPage),
      batchPage_(new BatchPage(document_)),
      pageTabs_(new QTabBar),
      tools_(new ToolBox(document_, editor_, segmentPage_->panes().camera(), this)),
      projects_(new ProjectCommands(document_, this)),
      recipes_(new RecipeCommands(document_, editor_, this)),
      opening_(new OpenCommands(document_, std::bind_front(&ProjectCommands::whenSafe, projects_), this))
{
    setWindowIcon(applicationIcon());
    setContextMenuPolicy(Qt::NoContextMenu);
    addPages();
    addCommands();
    connectProject();
    restorePreferences(*this, document_);

    connect(&document_, &Document::opened, this, &MainWindow::showOpened);
    connect(&document_.runs(), &RunList::changed, this, &MainWindow::showNotices);
    connect(&document_, &Document::failed, banner_, &Banner::showFailure);
    connect(&exporter_.jobs(), &Jobs::failed, banner_, &Banner::showFailure);
    connect(&exporter_, &Exporter::done, this,
            [this](const QString& message) { statusBar()->showMessage(message, messageMilliseconds); });
}

MainWindow::~MainWindow()
{
    // Qt would destroy the children after the members that they refer to.
    qDeleteAll(findChildren<QDialog*>(Qt::FindDirectChildrenOnly));
    document_.history().disconnect(); // It reports being cleared as it ends.
    delete tools_;
    delete statusBar();
    delete takeCentralWidget();
}

void MainWindow::open(const QString& file)
{
    opening_->open(file);
}

void MainWindow::offerRecovery()
{
    projects_->offerRecovery();
}

bool MainWindow::busy()
{
    return document_.loading() || document_.runs().busy() || exporter_.jobs().busy() ||
           studyPage_->jobs().busy() || batchPage_->jobs().busy() || recipes_->busy();
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    if (document_.hasUnsavedWork() && !mayClose_) {
        event->ignore();
        projects_->whenSafe([this] {
            mayClose_ = true;
            close();
        });
        return;
    }
    batchPage_->jobs().cancel();
    savePreferences(*this, document_);
    document_.cancel();
    studyPage_->jobs().cancel();
    recovery_.end();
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
    connect(batchPage_, &BatchPage::started, question_, &QWidget::hide);
    connect(batchPage_, &BatchPage::replaceAsked, this,
            [this](const QString& text, const std::function<void()>& replace) {
                question_->showQuestion(text, tr("Replace"), replace);
            });
    connect(batchPage_, &BatchPage::editAsked, this, [this](const ProjectPhoto& photo, const Recipe& recipe) {
        std::error_code ignored;
        if (document_.project().batch.recipe.empty() &&
            std::filesystem::equivalent(fileOf(photo), fileOf(document_.project().subject), ignored)) {
            pageTabs_->setCurrentIndex(segmentTab); // It is the project's own photo.
        } else {
            projects_->whenSafe([=, this] { document_.open(photo, recipe); });
        }
    });
    connect(batchPage_, &BatchPage::ownRecipeAsked, this, [this] {
        recipes_->withCheckedRecipe(tr("Start the Batch"), [this](const GivenRecipe& given) {
            pageTabs_->setCurrentIndex(batchTab);
            batchPage_->start([given](const std::stop_token& /*cancel*/) { return given; });
        });
    });
    connect(studyPage_, &StudyPage::failed, banner_, &Banner::showFailure);
    connect(studyPage_, &StudyPage::started, banner_, &QWidget::hide);
    setCentralWidget(new QWidget);
    auto* layout = new QVBoxLayout(centralWidget());
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(banner_);
    layout->addWidget(question_);
    question_->setObjectName("question");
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
    projects_->addTo(*file);
    bar->addActions({opening_->openAction(), projects_->saveAction()});
    auto* exports = new QMenu(tr("&Export"), this);
    exports->setIcon(themedIcon("export"));
    auto* exporting = new ExportCommands(document_, view_, segmentPage_->plots(), exporter_, this);
    exporting->addExportsTo(*exports);
    file->addSeparator();
    recipes_->addTo(*file);
    (new TruthCommands(document_, editor_, this))->addTo(*file);
    file->addMenu(exports);
    file->addSeparator();
    file->addAction(makeAction(this, "quit", Icon::No, tr("&Quit"), tr("Ctrl+Q"), [this] { close(); }));

    QMenu* edit = menuBar()->addMenu(tr("&Edit"));
    addEditing(*edit);
    exporting->addCopiesTo(*edit);
    edit->addSeparator();
    edit->addAction(opening_->pasteAction());

    auto* running = new RunCommands(document_, editor_, exporter_.jobs(), this);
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
    auto* status =
        new StatusLine(document_, segmentPage_->panes(), exporter_.jobs(), running->cancelAction());
    setStatusBar(status);
    connect(tools_, &ToolBox::hint, status, &StatusLine::showHint);
}

void MainWindow::addEditing(QMenu& edit)
{
    QAction* undo = document_.history().createUndoAction(this, tr("&Undo"));
    QAction* redo = document_.history().createRedoAction(this, tr("&Redo"));
    undo->setObjectName("undo");
    redo->setObjectName("redo");
    undo->setShortcuts(QKeySequence::Undo);
    redo->setShortcuts(QKeySequence::Redo);
    edit.addActions({undo, redo});
    edit.addSeparator();
    (new ClassCommands(document_, editor_, *tools_, segmentPage_->classes(), this))
        ->addTo(*menuBar()->addMenu(tr("&Classes")));
    (new AreaCommands(document_, editor_, view_, *tools_, segmentPage_->areas(), this))
        ->addTo(*menuBar()->addMenu(tr("&Areas")));
}

void MainWindow::connectProject()
{
    connect(&document_, &Document::changed, this, &MainWindow::showTitle);
    connect(&document_.history(), &QUndoStack::indexChanged, question_, &QWidget::hide);
    connect(&document_.history(), &QUndoStack::indexChanged, banner_, &Banner::hideFailure);
    connect(&recovery_, &Recovery::failed, banner_, &Banner::showFailure);
    connect(&document_, &Document::openedWithRecipe, this, [this] {
        statusBar()->showMessage(
            tr("This is a new project on that photo, with the classes of the batch and no areas."),
            messageMilliseconds);
    });
    connect(projects_, &ProjectCommands::failed, banner_, &Banner::showFailure);
    connect(recipes_, &RecipeCommands::failed, banner_, &Banner::showFailure);
    const auto showSaved = [this](const QString& file) {
        statusBar()->showMessage(tr("Saved %1").arg(file), messageMilliseconds);
    };
    connect(projects_, &ProjectCommands::saved, this, showSaved);
    connect(projects_, &ProjectCommands::saved, &OpenCommands::remember);
    connect(recipes_, &RecipeCommands::saved, this, showSaved);
    connect(recipes_, &RecipeCommands::checkAsked, this,
            [this](const QString& text, const QString& goOn, const std::function<void()>& then) {
                pageTabs_->setCurrentIndex(segmentTab);
                question_->showQuestion(text, goOn, then);
            });
}

void MainWindow::showTitle()
{
    if (const Input* input = document_.input()) {
        const Path file = document_.origin().file.empty() ? input->file() : document_.origin().file;
        setWindowTitle((file.empty() ? tr("Pasted picture") : toQString(file.filename())) + "[*]");
        setWindowModified(document_.hasUnsavedWork());
    }
}

void MainWindow::showPage()
{
    const Input* input = document_.input();
    const int tab = pageTabs_->currentIndex();
    pages_->setCurrentIndex(tab == segmentTab && input == nullptr ? 0 : tab + 1);
    if (pages_->currentWidget() == studyPage_) {
        studyPage_->suggestInput(input != nullptr ? toQString(input->file()) : QString());
    }
    if (tab != segmentTab) {
        banner_->showNotice({});
    }
    findChild<QToolBar*>()->setVisible(tab == segmentTab);
    statusBar()->setVisible(tab == segmentTab);
}

void MainWindow::showOpened()
{
    pageTabs_->setCurrentIndex(segmentTab);
    showPage();
    view_.update([](ViewState::Values& values) { values.area.reset(); });
    banner_->hide();
    question_->hide();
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
        toQString(document_.input()->notice() + " " +
                  (selected != nullptr
                       ? document_.runs().comparison().noticeOf(document_.runs().comparison().selected)
                       : ""))
            .trimmed();
    if (std::exchange(notice_, notice) != notice) {
        banner_->showNotice(notice);
    }
}

} // namespace swarmseg
