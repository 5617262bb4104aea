#include "ui/main_window.h"

#include "ui/canvas/pane_grid.h"
#include "ui/commands/area_commands.h"
#include "ui/commands/class_commands.h"
#include "ui/commands/export_commands.h"
#include "ui/commands/help_commands.h"
#include "ui/commands/object_commands.h"
#include "ui/commands/open_commands.h"
#include "ui/commands/photo_commands.h"
#include "ui/commands/picture_menu.h"
#include "ui/commands/project_commands.h"
#include "ui/commands/recipe_commands.h"
#include "ui/commands/run_commands.h"
#include "ui/commands/truth_commands.h"
#include "ui/commands/view_commands.h"
#include "ui/commands/watch_commands.h"
#include "ui/document/preferences.h"
#include "ui/pages/batch_page.h"
#include "ui/pages/segment_page.h"
#include "ui/pages/study_page.h"
#include "ui/pages/welcome_page.h"
#include "ui/panels/class_panel.h"
#include "ui/panels/count_panel.h"
#include "ui/panels/object_panel.h"
#include "ui/panels/photo_strip.h"
#include "ui/panels/run_summary.h"
#include "ui/panels/status_line.h"
#include "ui/panels/teach_panel.h"
#include "ui/tools/tool_box.h"
#include "ui/widgets/text.h"

#include <QCloseEvent>
#include <QDialog>
#include <QKeyEvent>
#include <QMenu>
#include <QMenuBar>
#include <QStackedWidget>
#include <QTabBar>
#include <QToolBar>
#include <QUndoStack>
#include <QWidget>

#include <filesystem>
#include <functional>
#include <stop_token>

namespace swarmseg {

namespace {

constexpr int segmentTab = 0;
constexpr int batchTab = 1;
constexpr int studyTab = 2;

QToolBar* newToolBar(const QString& title, int iconSize)
{
    auto* bar = new QToolBar(title);
    bar->setMovable(false);
    bar->setIconSize({iconSize, iconSize});
    bar->findChild<QToolButton*>()->setIcon(themedIcon("more")); // Qt's own arrow is black in any theme.
    return bar;
}

} // namespace

MainWindow::MainWindow()
    : editor_(document_),
      navigator_(document_),
      preview_(document_, view_),
      teacher_(document_, view_),
      counter_(document_),
      exporter_(this),
      recovery_(document_),
      messages_(document_, *this),
      pages_(new QStackedWidget),
      segmentPage_(new SegmentPage(document_, editor_, navigator_, teacher_, counter_, view_)),
      studyPage_(new StudyPage),
      batchPage_(new BatchPage(document_)),
      pageTabs_(new QTabBar),
      commandBar_(newToolBar(tr("Commands"), fontMetrics().height() + 4)),
      toolStrip_(newToolBar(tr("Tools"), fontMetrics().height() + 8)),
      tools_(new ToolBox(document_, editor_, preview_, counter_, view_, segmentPage_->panes(), this)),
      projects_(new ProjectCommands(document_, this)),
      recipes_(new RecipeCommands(document_, editor_, this)),
      opening_(new OpenCommands(document_, navigator_, std::bind_front(&ProjectCommands::whenSafe, projects_),
                                this)),
      exporting_(new ExportCommands(document_, view_, segmentPage_->plots(), exporter_, this)),
      welcomePage_(new WelcomePage(opening_->openAction(), opening_->addFolderAction()))
{
    setWindowIcon(applicationIcon());
    setContextMenuPolicy(Qt::NoContextMenu);
    commandBar_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    addToolBar(commandBar_);
    addToolBar(Qt::LeftToolBarArea, toolStrip_);
    listActivities();
    addPages();
    addFileMenu();
    addEditingMenus();
    addRunAndViewMenus();
    addHelpCommands(*menuBar()->addMenu(tr("&Help")), this);
    connectProject();
    connectPhotos();
    connectBatch();
    restorePreferences(*this, document_);
    showPage();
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
    return document_.loading() || navigator_.busy() || document_.runs().busy() || preview_.busy() ||
           teacher_.busy() || counter_.jobs().busy() || exporter_.jobs().busy() ||
           studyPage_->jobs().busy() || batchPage_->jobs().busy() || recipes_->jobs().busy();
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
    batchPage_->end();
    savePreferences(*this, document_);
    navigator_.cancel();
    document_.cancel();
    studyPage_->jobs().cancel();
    recovery_.end();
}

void MainWindow::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Escape && isFullScreen()) {
        setWindowState(windowState() & ~Qt::WindowFullScreen);
    } else {
        QMainWindow::keyPressEvent(event);
    }
}

void MainWindow::addPages()
{
    pages_->addWidget(welcomePage_);
    pages_->addWidget(segmentPage_);
    pages_->addWidget(batchPage_);
    pages_->addWidget(studyPage_);
    setCentralWidget(pages_);
    pageTabs_->setObjectName("pages");
    pageTabs_->setDrawBase(false);
    pageTabs_->addTab(tr("&Segment"));
    pageTabs_->addTab(tr("&Batch"));
    pageTabs_->addTab(tr("S&tudy"));
    menuBar()->setCornerWidget(pageTabs_, Qt::TopRightCorner);

    connect(pageTabs_, &QTabBar::currentChanged, this, &MainWindow::showPage);
    connect(&view_, &ViewState::changed, this, [this, hidden = false]() mutable {
        if (std::exchange(hidden, view_->panelsHidden) != view_->panelsHidden) {
            showPage();
        }
    });
    connect(welcomePage_, &WelcomePage::fileChosen, this, &MainWindow::open);
    connect(welcomePage_, &WelcomePage::exampleChosen, opening_, &OpenCommands::openExample);
    connect(studyPage_, &StudyPage::failed, &messages_, &Messages::showFailure);
    connect(studyPage_, &StudyPage::started, &messages_, &Messages::clear);
    connect(segmentPage_, &SegmentPage::studyAsked, this, [this] {
        studyPage_->studyComparison(document_.project(), document_.runs().comparison());
        pageTabs_->setCurrentIndex(studyTab);
    });
}

QMenu& MainWindow::addSegmentMenu(const QString& title)
{
    return *segmentMenus_.emplace_back(menuBar()->addMenu(title));
}

void MainWindow::addFileMenu()
{
    QMenu* file = menuBar()->addMenu(tr("&File"));
    opening_->addTo(*file);
    (new PhotoCommands(document_, navigator_, segmentPage_))->addTo(*file);
    file->addSeparator();
    projects_->addTo(*file);
    file->addAction(exporting_->exportAction());
    file->addSeparator();
    recipes_->addTo(*file);
    (new TruthCommands(document_, editor_, this))->addTo(*file);
    file->addSeparator();
    file->addAction(makeAction(this, "quit", Icon::No, tr("&Quit"), tr("Ctrl+Q"), [this] { close(); }));
    commandBar_->addActions({opening_->openAction(), projects_->saveAction()});
    for (QAction* action : commandBar_->actions()) {
        qobject_cast<QToolButton*>(commandBar_->widgetForAction(action))
            ->setToolButtonStyle(Qt::ToolButtonIconOnly);
    }
    commandBar_->addSeparator();
}

void MainWindow::addEditingMenus()
{
    QMenu* edit = menuBar()->addMenu(tr("&Edit"));
    QAction* undo = document_.history().createUndoAction(this, tr("&Undo"));
    QAction* redo = document_.history().createRedoAction(this, tr("&Redo"));
    undo->setObjectName("undo");
    redo->setObjectName("redo");
    undo->setShortcuts(QKeySequence::Undo);
    redo->setShortcuts({tr("Ctrl+Shift+Z"), tr("Ctrl+Y")});
    edit->addActions({undo, redo});
    edit->addSeparator();
    exporting_->addCopiesTo(*edit);
    edit->addSeparator();
    edit->addAction(opening_->pasteAction());

    tools_->addTo(addSegmentMenu(tr("T&ools")), *toolStrip_);
    auto* classes = new ClassCommands(document_, editor_, *tools_, this);
    auto* objects = new ObjectCommands(document_, editor_, this);
    QMenu& classMenu = addSegmentMenu(tr("&Classes"));
    connect(&document_, &Document::changed, &classMenu, [this, &classMenu] {
        classMenu.setTitle(document_.project().isSelecting() ? tr("Obje&cts") : tr("&Classes"));
    });
    objects->addTo(classMenu);
    classes->addTo(classMenu);
    const QList<QAction*> onObjects{objects->action("delete-object"), objects->action("add-object")};
    segmentPage_->classes().addCommands(classes->forList() + onObjects, classes->forButtons() + onObjects);
    segmentPage_->objects().addCommands({objects->action("invert"), objects->action("cluster-within")});
    segmentPage_->objects().addCommands({exporting_->copyObjectAction(), exporting_->action("object")});
    segmentPage_->counting().setExportAction(exporting_->action("objects"));
    segmentPage_->teaching().setNewClassAction(classes->findChild<QAction*>("add-class"));
    (new AreaCommands(document_, editor_, view_, *tools_, segmentPage_->areas(), this))
        ->addTo(addSegmentMenu(tr("&Areas")));
    auto* pictureMenu = new PictureMenu(document_, editor_,
                                        {classes->onSelected(),
                                         {tools_->action("brush"), exporting_->action("cutout"),
                                          exporting_->action("object"), exporting_->action("mask")}},
                                        this);
    connect(&segmentPage_->panes(), &PaneGrid::menuAsked, pictureMenu, &PictureMenu::popUp);
}

void MainWindow::addRunAndViewMenus()
{
    auto* running = new RunCommands(document_, editor_, activities_, this);
    QMenu& runMenu = addSegmentMenu(tr("&Run"));
    running->addTo(runMenu, *commandBar_);
    QAction* watch = makeWatchAction(document_, exporting_->action("animation"), this);
    runMenu.addSeparator();
    runMenu.addAction(watch);
    segmentPage_->summary().setWatchAction(watch);
    auto* gap = new QWidget;
    gap->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    commandBar_->addWidget(gap);
    (new ViewCommands(document_.runs(), view_, segmentPage_->panes(), this))
        ->addTo(*menuBar()->addMenu(tr("&View")), *commandBar_);
    commandBar_->addSeparator();
    commandBar_->addAction(exporting_->exportAction());

    auto* status = new StatusLine(document_, segmentPage_->panes(), activities_, running->cancelAction());
    setStatusBar(status);
    connect(tools_, &ToolBox::hint, status, &StatusLine::showHint);
}

void MainWindow::listActivities()
{
    const RunList& runs = document_.runs();
    const auto cancelRuns = [this] { document_.cancel(); };
    activities_.add({tr("Running…"), [&] { return runs.running(); }, cancelRuns,
                     [&] { return runs.progress() > 0 ? std::optional(runs.progress()) : std::nullopt; }});
    activities_.add({tr("Opening…"), [this] { return document_.loading(); }, cancelRuns});
    connect(&runs, &RunList::changed, &activities_, &Activities::changed);
    connect(&document_, &Document::busyChanged, &activities_, &Activities::changed);

    activities_.add(tr("Opening…"), navigator_.turning(), [this] { navigator_.cancel(); });
    activities_.add(tr("Adding photos…"), navigator_.adding(), [this] { navigator_.cancel(); });
    activities_.add(tr("Learning…"), teacher_.learning(), [this] { teacher_.cancelLearning(); });
    activities_.add(tr("Counting…"), counter_.jobs(), [this] { counter_.cancel(); });
    for (const auto& [text, jobs] : {std::pair(tr("Exporting…"), &exporter_.jobs()),
                                     {tr("Trying the recipe…"), &recipes_->jobs()},
                                     {tr("Softening the edge…"), &preview_.softening()}}) {
        activities_.add(text, *jobs, std::bind_front(&Jobs::cancel, jobs));
    }
}

void MainWindow::connectProject()
{
    connect(&document_, &Document::opened, this, &MainWindow::showOpened);
    connect(&document_, &Document::changed, this, &MainWindow::showTitle);
    connect(
        opening_, &OpenCommands::exampleOpened, this,
        [this](const Example& example) {
            view_.update([&](ViewState::Values& values) { values.options.view = example.view; });
            messages_.showNotice(example.nextStep);
        },
        Qt::QueuedConnection); // After opening has cleared the messages.
    connect(
        &teacher_, &Teacher::modelLeft, this,
        [this] {
            messages_.showNotice(
                tr("Here your taught classes have only their strokes. To measure or export them, "
                   "go back to Teach."));
        },
        Qt::QueuedConnection); // After the step of the history has cleared the messages.
    connect(&exporter_.jobs(), &Jobs::failed, &messages_, &Messages::showFailure);
    connect(&exporter_, &Exporter::done, &messages_, &Messages::showSuccess);
    connect(&exporter_, &Exporter::noticed, &messages_, &Messages::showNotice);
    connect(&recovery_, &Recovery::failed, &messages_, &Messages::showFailure);
    connect(projects_, &ProjectCommands::failed, &messages_, &Messages::showFailure);
    connect(recipes_, &RecipeCommands::failed, &messages_, &Messages::showFailure);
    const auto showSaved = [this](const QString& file) { messages_.showSuccess(tr("Saved %1").arg(file)); };
    connect(projects_, &ProjectCommands::saved, this, showSaved);
    connect(projects_, &ProjectCommands::saved, &addRecentFile);
    connect(projects_, &ProjectCommands::saved, batchPage_, &BatchPage::followMarks);
    connect(recipes_, &RecipeCommands::saved, this, showSaved);
    connect(recipes_, &RecipeCommands::checkAsked, this,
            [this](const QString& text, const QString& goOn, const std::function<void()>& then) {
                pageTabs_->setCurrentIndex(segmentTab);
                messages_.ask(text, goOn, then);
            });
}

void MainWindow::connectPhotos()
{
    segmentPage_->photos().addActions({opening_->addPhotosAction(), opening_->addFolderAction()});
    opening_->addWhatIsDroppedOn(&segmentPage_->photos());
    connect(&navigator_, &PhotoNavigator::failed, &messages_, &Messages::showFailure);
    connect(&navigator_, &PhotoNavigator::turned, this, [this] {
        pageTabs_->setCurrentIndex(segmentTab);
        view_.update([](ViewState::Values& values) { values.area.reset(); });
    });
    connect(&navigator_, &PhotoNavigator::classesFixed, this, [this](const QString& difference) {
        batchPage_->noteRecipeTaken();
        if (!difference.isEmpty()) {
            messages_.showNotice(tr("Every photo now gets your classes by their recipe. On the photo that "
                                    "you left: %1 Undo goes back.")
                                     .arg(difference));
        }
    });
    connect(&navigator_, &PhotoNavigator::added, this,
            [this](int count, const std::vector<SkippedFile>& skipped) {
                const QString some = count == 1 ? tr("Added 1 photo.") : tr("Added %L1 photos.").arg(count);
                messages_.showSuccess(count == 0 ? tr("The project has those photos already.") : some);
                showSkipped(skipped);
            });
    connect(&document_, &Document::skipped, this, &MainWindow::showSkipped);
}

void MainWindow::connectBatch()
{
    connect(batchPage_, &BatchPage::failed, &messages_, &Messages::showFailure);
    connect(batchPage_, &BatchPage::started, &messages_, &Messages::clear);
    connect(batchPage_, &BatchPage::replaceAsked, this,
            [this](const QString& text, const std::function<void()>& replace) {
                messages_.ask(text, tr("Replace"), replace);
            });
    connect(batchPage_, &BatchPage::ownRecipeAsked, this, [this] {
        recipes_->withRecipeForBatch([this](const GivenRecipe& given) {
            pageTabs_->setCurrentIndex(batchTab);
            batchPage_->start(given.recipe);
        });
    });
    connect(batchPage_, &BatchPage::photoAsked, &navigator_, &PhotoNavigator::turnAsMeasured);
    connect(batchPage_, &BatchPage::projectAsked, this, [this](const Path& photo, const GivenRecipe& given) {
        projects_->whenSafe([=, this] { document_.open(photo, given); });
    });
    connect(&document_, &Document::openedWithRecipe, this, [this] {
        messages_.showSuccess(tr("This is a new project on that photo, with the classes of the batch."));
    });
}

void MainWindow::showSkipped(const std::vector<SkippedFile>& skipped)
{
    constexpr std::size_t maxNamed = 4;
    QStringList names;
    for (const SkippedFile& each : std::span(skipped).first(std::min(skipped.size(), maxNamed))) {
        names.append(
            tr("%1 (%2)").arg(toQString(escapedText(each.file.filename().native())), toQString(each.why())));
    }
    if (skipped.size() > maxNamed) {
        names.append(tr("and %L1 more").arg(skipped.size() - maxNamed));
    }
    if (!names.isEmpty()) {
        messages_.showNotice(tr("Not added: %1.").arg(names.join(", ")));
    }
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
        messages_.clearNotice();
    }
    const bool onPicture = pages_->currentWidget() == segmentPage_;
    messages_.floatOver(onPicture ? &segmentPage_->panes() : pages_->currentWidget());
    commandBar_->setVisible(tab == segmentTab && !view_->panelsHidden);
    toolStrip_->setVisible(onPicture && !view_->panelsHidden);
    statusBar()->setVisible(tab == segmentTab);
    for (const QMenu* menu : std::as_const(segmentMenus_)) {
        menu->menuAction()->setEnabled(tab == segmentTab);
    }
}

void MainWindow::showOpened()
{
    pageTabs_->setCurrentIndex(segmentTab);
    showPage();
    view_.update([hasCentres = document_.project().settings.hasCentres()](ViewState::Values& values) {
        values.area.reset();
        if (!hasCentres) {
            values.options.view = View::Overlay;
        } else if (values.options.view == View::OneClass ||
                   values.options.view == View::Difference) { // They would hide most of it.
            values.options.view = View::MeanColor;
        }
    });
    segmentPage_->panes().setFocus(); // So that no field takes the keys of the tools.
}

} // namespace swarmseg
