#include "ui/commands/view_commands.h"

#include "ui/canvas/pane_grid.h"

#include <QActionGroup>
#include <QMenu>
#include <QSettings>
#include <QSlider>
#include <QToolBar>
#include <QToolButton>

namespace swarmseg {

ViewCommands::ViewCommands(const RunList& runs, ViewState& view, PaneGrid& panes, QWidget* window)
    : QObject(window),
      runs_(runs),
      view_(view),
      panes_(panes),
      window_(window),
      views_(new QActionGroup(this))
{
    addView(View::MeanColor, "mean", tr("&Mean colour"), tr("Each class in its own colour"));
    addView(View::Distinct, "distinct", tr("&Distinct"),
            tr("Contrasting colours, the same for like classes in every run"));
    addView(View::Overlay, "overlay", tr("&Overlay"), tr("Contrasting colours over the photo"));
    addView(View::Outlines, "outlines", tr("Out&lines"), tr("The borders of the classes over the photo"));
    addView(View::OneClass, "one-class", tr("&Selected only"),
            tr("The selected classes alone, as a cut-out. Click the picture or the list to select"));
    addView(View::Difference, "difference", tr("Di&fference"),
            tr("Where each run differs from the selected one; needs two runs"));
    addView(View::Doubt, "doubt", tr("Dou&bt"),
            tr("Red where the taught model can hardly tell two classes apart"));
    connect(&runs_, &RunList::changed, this, &ViewCommands::refresh);
    connect(&view_, &ViewState::changed, this, &ViewCommands::refresh);
    refresh();
}

void ViewCommands::addTo(QMenu& menu, QToolBar& bar)
{
    menu.addActions(views_->actions());
    addOpacity(bar);
    bar.addActions(views_->actions());
    menu.addSeparator();
    bar.addSeparator();

    QAction* wipe = newSwitch("wipe", Icon::Yes, tr("&Wipe"), tr("Ctrl+B"), &ViewState::Values::wipe);
    bar.addAction(explained(wipe, tr("Before and after in one pane, with a line to drag")));
    QAction* original =
        newSwitch("original", Icon::Yes, tr("Ori&ginal Beside"), tr("Ctrl+G"), &ViewState::Values::original);
    bar.addAction(
        explained(original, tr("Show the original beside the result. Holding O shows it in its place")));
    menu.addActions(
        {wipe, original,
         newSwitch("enlarge-run", Icon::No, tr("&Enlarge Run"), tr("Ctrl+L"), &ViewState::Values::enlarged)});
    menu.addSeparator();
    addZoom(menu, bar);
    for (QAction* action : {wipe, original, findChild<QAction*>("fit")}) {
        qobject_cast<QToolButton*>(bar.widgetForAction(action))->setToolButtonStyle(Qt::ToolButtonIconOnly);
    }
    menu.addSeparator();
    addLayouts(menu);
    refresh();
    menu.addSeparator();
    addThemes(*menu.addMenu(tr("&Theme")));
}

void ViewCommands::addLayouts(QMenu& menu)
{
    QAction* fullScreen = makeAction(this, "full-screen", Icon::No, tr("Full Sc&reen"), tr("F11"), [this] {
        window_->setWindowState(window_->windowState() ^ Qt::WindowFullScreen);
    });
    fullScreen->setCheckable(true);
    connect(&menu, &QMenu::aboutToShow, this,
            [this, fullScreen] { fullScreen->setChecked(window_->isFullScreen()); });
    menu.addActions(
        {newSwitch("plots", Icon::No, tr("&Plots and Table"), tr("Ctrl+T"), &ViewState::Values::plots),
         newSwitch("hide-panels", Icon::No, tr("&Hide Panels"), tr("F9"), &ViewState::Values::panelsHidden),
         fullScreen});
}

void ViewCommands::addView(View view, const QString& name, const QString& text, const QString& help)
{
    const QKeySequence key(tr("Alt+%1").arg(views_->actions().size() + 1));
    QAction* action = makeAction(this, name, Icon::No, text, key, [this, view] {
        view_.update([&](ViewState::Values& values) { values.options.view = view; });
    });
    action->setCheckable(true);
    views_->addAction(explained(action, help));
}

QAction* ViewCommands::newSwitch(const QString& name, Icon icon, const QString& text, const QString& key,
                                 bool ViewState::Values::* value)
{
    QAction* action = makeAction(this, name, icon, text, key, [this, value](bool on) {
        view_.update([&](ViewState::Values& values) { values.*value = on; });
    });
    action->setCheckable(true);
    const auto follow = [this, action, value] { action->setChecked(view_.values().*value); };
    follow();
    connect(&view_, &ViewState::changed, action, follow);
    needingInput_.append(action);
    return action;
}

void ViewCommands::addOpacity(QToolBar& bar)
{
    auto* slider = new QSlider(Qt::Horizontal);
    slider->setObjectName("opacity");
    slider->setAccessibleName(tr("Opacity of the overlay"));
    slider->setToolTip(slider->accessibleName());
    slider->setRange(0, 100);
    slider->setValue(qRound(100 * view_->options.opacity));
    slider->setFixedWidth(70);
    connect(slider, &QSlider::valueChanged, this, [this](int percent) {
        view_.update([&](ViewState::Values& values) { values.options.opacity = percent / 100.0; });
    });
    QAction* holder = bar.addWidget(slider);
    holder->setVisible(false);
    connect(&view_, &ViewState::changed, holder,
            [this, holder] { holder->setVisible(view_->options.view == View::Overlay); });
}

void ViewCommands::addZoom(QMenu& menu, QToolBar& bar)
{
    QAction* zoomIn = makeAction(this, "zoom-in", Icon::No, tr("Zoom &In"), {},
                                 [this] { panes_.zoomTo(panes_.scale() * 1.5); });
    zoomIn->setShortcuts({QKeySequence::ZoomIn, tr("Ctrl+=")});
    QAction* fit =
        makeAction(this, "fit", Icon::Yes, tr("Fit"), tr("Ctrl+0"), [this] { panes_.camera().fit(); });
    const QList<QAction*> zooms{zoomIn,
                                makeAction(this, "zoom-out", Icon::No, tr("Zoom O&ut"), QKeySequence::ZoomOut,
                                           [this] { panes_.zoomTo(panes_.scale() / 1.5); }),
                                fit,
                                makeAction(this, "actual-pixels", Icon::No, tr("&Actual Pixels"),
                                           tr("Ctrl+1"), [this] { panes_.zoomTo(1); })};
    menu.addActions(zooms);
    needingInput_.append(zooms);
    bar.addAction(explained(fit, tr("Show the whole photo. The wheel zooms, and dragging pans")));
}

void ViewCommands::addThemes(QMenu& menu)
{
    auto* group = new QActionGroup(this);
    const QString saved = QSettings().value("theme", "system").toString();
    const auto add = [&](Theme theme, const QString& name, const QString& text) {
        QAction* action = makeAction(this, name, Icon::No, text, {}, [theme, name] {
            applyTheme(theme);
            QSettings().setValue("theme", name);
        });
        action->setCheckable(true);
        menu.addAction(group->addAction(action));
        if (name == saved) {
            action->setChecked(true);
            applyTheme(theme);
        }
    };
    add(Theme::System, "system", tr("As the &Desktop"));
    add(Theme::Light, "light", tr("&Light"));
    add(Theme::Dark, "dark", tr("Dar&k"));
}

void ViewCommands::refresh()
{
    const QList<QAction*> actions = views_->actions();
    views_->setEnabled(runs_.comparison().input != nullptr && !runs_.comparison().countsWhatStandsOut());
    for (QAction* action : std::as_const(needingInput_)) {
        action->setEnabled(runs_.comparison().input != nullptr);
    }
    actions[static_cast<int>(view_->options.view)]->setChecked(true);
    actions[static_cast<int>(View::Difference)]->setEnabled(runs_.size() > 1);
    const bool isTaught = runs_.selected() != nullptr && runs_.selected()->settings.isTaught();
    actions[static_cast<int>(View::Difference)]->setVisible(!isTaught);
    actions[static_cast<int>(View::Doubt)]->setVisible(isTaught);
}

} // namespace swarmseg
