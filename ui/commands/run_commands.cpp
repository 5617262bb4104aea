#include "ui/commands/run_commands.h"

#include "ui/widgets/actions.h"
#include "ui/widgets/text.h"

#include <QActionGroup>
#include <QMenu>
#include <QToolBar>

namespace swarmseg {

RunCommands::RunCommands(Document& document, Editor& editor, const Activities& activities, QWidget* window)
    : QObject(window),
      document_(document),
      runs_(document.runs()),
      activities_(activities),
      entrants_(new QMenu(tr("&Algorithms to Compare"), window)),
      tasks_(new QActionGroup(this)),
      count_(makeAction(this, "count", Icon::No, tr("Co&unt"), tr("Ctrl+U"),
                        [this, &editor](bool on) {
                            // A class that the user has just picked is what they mean, unless they come back
                            // to a count.
                            const CountPlan& plan = document_.project().counting.plan;
                            if (on && plan.classes.empty() && plan.limits.empty() &&
                                document_.project().countMarks().empty() && !editor.isSelecting() &&
                                !editor.selected().empty() && editor.hasResult()) {
                                editor.count({std::from_range, editor.selected()});
                            } else {
                                document_.change(on ? tr("count") : tr("stop counting"),
                                                 [on](Project& project) { project.counting.isOn = on; });
                            }
                        })),
      run_(makeAction(this, "run", Icon::Yes, tr("&Run"), tr("Ctrl+R"), [this] { document_.run(); })),
      compare_(makeAction(this, "compare", Icon::Yes, tr("&Compare"), tr("Ctrl+Shift+R"),
                          [this] { document_.compare(); })),
      stop_(makeAction(this, "stop", Icon::Yes, tr("&Stop"), tr("Ctrl+."), [this] { runs_.stop(); })),
      cancel_(makeAction(this, "cancel", Icon::No, tr("Ca&ncel"), QKeySequence::Cancel,
                         [&activities] { activities.cancel(); })),
      keep_(makeAction(this, "keep-run", Icon::No, tr("&Keep Run"), tr("Ctrl+P"),
                       [this, &editor](bool on) { editor.keepRun(runs_.comparison().selected, on); }))
{
    addTask(
        "clusters", tr("C&lusters"), tr("Sort the pixels by colour, wherever they lie"),
        [](Project& project) { project.setRegions(false); },
        [](const Project& project) {
            return project.settings.hasCentres() && project.settings.find<RegionOptions>() == nullptr;
        });
    addTask(
        "regions", tr("Re&gions"), tr("Part the photo into connected regions, as a person might draw them"),
        [](Project& project) { project.setRegions(true); },
        [](const Project& project) { return project.settings.find<RegionOptions>() != nullptr; });
    addTask(
        "select", tr("S&elect"), tr("Click an object to cut it out or to measure it"),
        [](Project& project) { project.setSelecting(true); }, &Project::isSelecting);
    addTask(
        "teach", tr("Teac&h"), tr("Paint a few strokes of each class, and the rest of every photo follows"),
        [](Project& project) { project.setTeaching(true); }, &Project::isTeaching);
    tasks_->setExclusionPolicy(QActionGroup::ExclusionPolicy::ExclusiveOptional);
    explained(count_, tr("Count and measure what stands out, or the objects of the selected class"))
        ->setCheckable(true);
    explained(run_, tr("Run the chosen algorithm alone"));
    explained(compare_, tr("Race several algorithms at the same budget"));
    explained(stop_, tr("End the search, and keep the best so far"));
    explained(cancel_, tr("Discard what is under way"));
    onSelected_ = {
        keep_,
        makeAction(this, "remove-run", Icon::No, tr("Re&move Run"), tr("Ctrl+W"),
                   [this, &editor] { editor.removeRun(runs_.comparison().selected); }),
        makeAction(this, "next-run", Icon::No, tr("Ne&xt Run"), tr("Ctrl+PgDown"), [this] { selectNext(1); }),
        makeAction(this, "previous-run", Icon::No, tr("Pre&vious Run"), tr("Ctrl+PgUp"),
                   [this] { selectNext(-1); })};
    keep_->setCheckable(true);
    listEntrants();

    connect(&document_, &Document::changed, this, &RunCommands::refresh);
    connect(&activities_, &Activities::changed, this, &RunCommands::refresh); // Runs are among them.
    refresh();
}

void RunCommands::addTo(QMenu& menu, QToolBar& bar)
{
    const QList<QAction*> tasks = tasks_->actions() << count_;
    menu.addActions(tasks);
    menu.addSeparator();
    menu.addActions({run_, compare_});
    menu.addMenu(entrants_);
    menu.addActions({stop_, cancel_});
    menu.addSeparator();
    menu.addActions(onSelected_);

    bar.addActions(tasks);
    for (QAction* task : tasks) {
        bar.widgetForAction(task)->setFont(headingFont());
    }
    bar.addSeparator();
    bar.addActions({run_, compare_, stop_});
    qobject_cast<QToolButton*>(bar.widgetForAction(stop_))->setToolButtonStyle(Qt::ToolButtonIconOnly);
    auto* button = qobject_cast<QToolButton*>(bar.widgetForAction(compare_));
    button->setMenu(entrants_);
    button->setPopupMode(QToolButton::MenuButtonPopup);
}

void RunCommands::addTask(const QString& name, const QString& text, const QString& help,
                          const Document::Edit& enter, const std::function<bool(const Project&)>& isOn)
{
    QAction* action = makeAction(this, name, Icon::No, text, {}, [=, this] {
        document_.change(tr("switch to %1").arg(name), [&](Project& project) {
            enter(project);
            project.counting.isOn = false;
        });
    });
    action->setCheckable(true);
    const bool needsPhoto = !tasks_->actions().isEmpty();
    tasks_->addAction(explained(action, help));
    const auto follow = [=, this] {
        action->setChecked(isOn(document_.project()) && !document_.project().counting.isOn);
        action->setEnabled(needsPhoto ? document_.project().photo() != nullptr
                                      : document_.input() != nullptr);
    };
    connect(&document_, &Document::changed, action, follow);
    connect(action, &QAction::triggered, action, follow); // A second click must not leave it unticked.
    follow();
}

void RunCommands::listEntrants()
{
    for (const Algorithm& algorithm : algorithms()) {
        QAction* action = entrants_->addAction(toQString(algorithm.title), this, [this, &algorithm](bool on) {
            document_.change(tr("choose the algorithms"), [&](Project& project) {
                std::erase(project.lineup.entrants, algorithm.name);
                if (on) {
                    project.lineup.entrants.push_back(algorithm.name);
                }
                project.lineup.dropped.clear();
            });
        });
        action->setObjectName("compare-" + toQString(algorithm.name));
        action->setCheckable(true);
    }
}

void RunCommands::selectNext(int step)
{
    runs_.select((runs_.comparison().selected + runs_.size() + step) % runs_.size());
}

void RunCommands::refresh()
{
    const Project& project = document_.project();
    const bool searches = project.settings.hasCentres() && !project.counting.isOn;
    count_->setEnabled(project.photo() != nullptr);
    count_->setChecked(project.counting.isOn);
    run_->setEnabled(searches && document_.input() != nullptr);
    compare_->setEnabled(searches && document_.input() != nullptr);
    stop_->setEnabled(searches && runs_.running());
    cancel_->setEnabled(activities_.current() != nullptr);
    const Contender* selected = searches ? runs_.selected() : nullptr;
    for (QAction* action : std::as_const(onSelected_)) {
        action->setEnabled(selected != nullptr);
    }
    keep_->setEnabled(selected != nullptr && selected->run);
    keep_->setChecked(selected != nullptr && selected->kept);
    const QList<QAction*> entrants = entrants_->actions();
    for (int index = 0; index < entrants.size(); ++index) {
        entrants[index]->setChecked(
            std::ranges::contains(document_.project().lineup.entrants, algorithms()[index].name));
    }
}

} // namespace swarmseg
