#include "ui/commands/watch_commands.h"

#include "ui/dialogs/watch_window.h"
#include "ui/widgets/actions.h"

namespace swarmseg {

QAction* makeWatchAction(const Document& document, QAction* exportAnimation, QWidget* window)
{
    QAction* action = makeAction(window, "watch", Icon::Yes, WatchWindow::tr("&Watch the Search"),
                                 WatchWindow::tr("Ctrl+Shift+W"), [=, &document] {
                                     auto* watch = window->findChild<WatchWindow*>();
                                     if (watch == nullptr) {
                                         watch = new WatchWindow(document.runs(), window);
                                         QObject::connect(watch, &WatchWindow::exportAsked, exportAnimation,
                                                          &QAction::trigger);
                                     }
                                     watch->show();
                                     watch->raise();
                                     watch->activateWindow();
                                 });
    explained(action, WatchWindow::tr("See the agents move, generation by generation"))
        ->setIconText(WatchWindow::tr("Watch"));
    const auto refresh = [action, &document] {
        action->setEnabled(
            !document.project().counting.isOn &&
            std::ranges::any_of(document.runs().comparison().contenders, [](const Contender& each) {
                return each.settings.find<Clusters>() != nullptr;
            }));
    };
    QObject::connect(&document.runs(), &RunList::changed, action, refresh);
    refresh();
    return action;
}

} // namespace swarmseg
